// Odds: pick the cards that you have seen, and watch the chances move.
import { change, oneOf, state } from "../address.js";
import { ask, figures } from "../answers.js";
import { faces, placesIn } from "../cards.js";
import { chances, fact, facts } from "../charts.js";
import { buttons, gameMenu, gameOption, inputPanel, note, panel, sizeSwitch, toolbar } from "../controls.js";
import { count, percent } from "../numbers.js";
import { shortened } from "../range.js";
import { cardSeat, deadSeat, dealer, rangeOf, rangeSeat } from "../seats.js";
import { contest, isKnown, textOf } from "./contest.js";

export const title = "Odds";
const MOST_OPPONENTS = 9;

const hasRanges = (game, holeSize) => holeSize === game.holeSizes[0];

// A player holds cards or a range, and the address keeps both. With too many hole cards for a range,
// an opponent's other choice is a random hand.
function playerSeat(key, label, badge, game, holeSize) {
  const [kindKey, rangeKey] = [`${key}-as`, `${key}-range`];
  const swap = (to, kind) => ({ label: to, changes: { [kindKey]: kind, to: key } });
  if (oneOf(kindKey, ["cards", "range"], state.has(rangeKey) ? "range" : "cards", "kind of seat") === "cards") {
    return { ...cardSeat(key, label, badge, holeSize), swap: swap(hasRanges(game, holeSize) ? "Range" : "Random", "range") };
  }
  const seat = hasRanges(game, holeSize) ? rangeSeat(key, label, rangeKey, badge, game) : { ...cardSeat(key, label, badge, 0), range: "random" };
  return { ...seat, swap: swap("Cards", "cards"), alongside: { [kindKey]: "range" } };
}

const isTaken = (seat) => seat.cards.length > 0 || seat.range !== undefined;

// There is always one free seat.
function withBoard(game, holeSize) {
  const all = Array.from({ length: MOST_OPPONENTS }, (_, n) =>
    playerSeat(`opponent${n + 1}`, `Opponent ${n + 1}`, `opp ${n + 1}`, game, holeSize));
  const taken = all.findLastIndex(isTaken) + 1;
  return {
    me: hasRanges(game, holeSize) ? playerSeat("me", "My cards", "me", game, holeSize) : cardSeat("me", "My cards", "me", holeSize),
    board: cardSeat("board", "Board", "board", 5),
    opponents: all.slice(0, taken + 1).map((seat, place) => ({ ...seat, isFree: place > 0 && place === taken })),
    dead: deadSeat(),
    away: all.slice(taken + 1),
  };
}

// My cards and the board are shown as one hand, but each card keeps its own seat for when seven
// cards return. Until then the opponents are away.
function fiveCards(holeSize) {
  const hole = cardSeat("me", "My cards", "me", Math.min(Math.max(placesIn("me").length, holeSize), 5));
  const board = cardSeat("board", "", "", 5 - hole.most);
  const shown = [...hole.cards, ...board.cards];
  const aside = [...hole.aside, ...board.aside];
  function changes(cards, kept = aside) {
    const [mine, shared] = [hole, board].map((seat) => seat.cards.filter((card) => cards.includes(card)));
    (mine.length < hole.most ? mine : shared).push(...cards.filter((card) => !shown.includes(card)));
    const keptBy = (seat) => seat.aside.filter((card) => kept.includes(card));
    return { ...hole.changes(mine, keptBy(hole)), ...board.changes(shared, keptBy(board)) };
  }
  return {
    me: { ...hole, most: 5, places: 5, cards: shown, aside, changes },
    opponents: [],
    dead: deadSeat(),
    away: Array.from({ length: MOST_OPPONENTS }, (_, n) => cardSeat(`opponent${n + 1}`, "", "", 0)),
  };
}

// One text means other hands in Hold'em and in Omaha, so each range waits aside for its own game.
function swappedRanges() {
  const seats = [...state.keys()].map((key) => /^(.+)-(range|aside)$/.exec(key)?.[1]).filter(Boolean);
  return Object.fromEntries(seats.flatMap((seat) =>
    [[`${seat}-range`, state.get(`${seat}-aside`)], [`${seat}-aside`, state.get(`${seat}-range`)]]));
}

function switchGame(from, to) {
  change({ game: to.name, size: "", ...(from.isOmaha !== to.isOmaha && swappedRanges()) });
}

const gameBar = (choices, game, size, holeSize) =>
  toolbar(
    gameMenu(game.name, (name) => switchGame(game, choices.boardGames.find((each) => each.name === name)), choices.boardGames.map(gameOption)),
    game.hasHandSizes && sizeSwitch(size, (to) => to === size || change({ size: to })),
    game.holeSizes.length > 1 &&
      buttons("Hole cards", game.holeSizes.map((each) => [each, `${each} cards`]), holeSize, (hole) => change({ hole })));

const oddsPanel = ({ rows, deals, best, outs }, isContested) =>
  panel("What my hand can become",
    facts(
      fact("Best still possible", best),
      fact("Possible deals", count(deals)),
      outs && !isContested && fact(`Cards that raise its category: ${outs.length}`, outs.length ? faces(outs) : "none")),
    chances(rows, ["Or better", (row) => percent(row.AtLeast), "number"], ["Deals", (row) => count(row.Count), "number wide"]));

function likeliest({ rows }) {
  const row = rows.reduce((most, each) => (each.Count > most.Count ? each : most));
  return `Likeliest hand: ${row.Hand}, ${percent(row.Probability)}`;
}

export function show(choices) {
  const games = choices.boardGames;
  const name = oneOf("game", games.map((each) => each.name), games[0].name);
  const game = games.find((each) => each.name === name);
  const size = game.hasHandSizes ? oneOf("size", ["5", "7"], "7", "hand size") : "7";
  const holeSizes = game.holeSizes.map(String);
  const holeSize = Number(holeSizes.length > 1 ? oneOf("hole", holeSizes, holeSizes[0], "number of hole cards") : holeSizes[0]);
  const table = size === "5" ? fiveCards(holeSize) : withBoard(game, holeSize);
  const { me, board, opponents, dead, away } = table;
  const front = [me, board, dead].filter(Boolean);
  const seats = [me, board, ...opponents, dead, ...away].filter(Boolean);

  const against = board && contest(choices, game, table);
  const needsCards = me.range === undefined && !game.hasHandSizes && me.cards.length < holeSize;
  const hasOdds = isKnown(me) && !needsCards && !against?.isShowdown;
  const odds = hasOdds && ask("odds", { game: name, size, cards: textOf(me), board: textOf(board), dead: textOf(...opponents, dead) },
    { about: "the chance of each hand" });
  const held = [me, ...opponents].map((seat) => shortened(rangeOf(seat) ?? "") || textOf(seat)).filter(Boolean).join(" v ");
  const seated = [...state.keys()].filter((key) => !["view", "game", "size", "hole"].includes(key));
  return {
    subject: [game !== games[0] && game.title, held, textOf(board) && `on ${textOf(board)}`].filter(Boolean).join(" "),
    controls: inputPanel("Pick the cards you have seen", Object.fromEntries(seated.map((key) => [key, ""])),
      gameBar(choices, game, size, holeSize),
      dealer(choices, seats, board ? [front, opponents] : [front]),
      !hasRanges(game, holeSize) && [me, ...opponents].some((seat) => state.has(`${seat.key}-range`)) &&
        note(`Ranges are set aside, since they are of ${holeSizes[0]}-card hands.`)),
    results: [
      against?.results ?? [false, false, false],
      odds && figures("odds", odds, (value) => oddsPanel(value, against?.gist)),
      needsCards && note(`Pick your ${holeSize} cards to see what they can become.`),
    ],
    gist: [against?.gist, odds && figures("odds", odds, likeliest, "span")],
  };
}
