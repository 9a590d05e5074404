// Odds: pick the cards that you have seen, and watch the chances move.
import { change, oneOf, state } from "../address.js";
import { ask, figures } from "../answers.js";
import { cardsIn, faces } from "../cards.js";
import { chances, fact, facts } from "../charts.js";
import { buttons, gameMenu, gameOption, inputPanel, note, panel, sizeSwitch, toolbar } from "../controls.js";
import { count, percent } from "../numbers.js";
import { shortened } from "../range.js";
import { cardSeat, deadSeat, dealer, rangeSeat } from "../seats.js";
import { contest, textOf } from "./contest.js";

export const title = "Odds";
const MOST_OPPONENTS = 9;

// A player holds cards or a range, and the address keeps both. Where a game has no ranges, an
// opponent's other choice is a random hand.
function playerSeat(key, label, badge, game, holeSize) {
  const [kindKey, rangeKey] = [`${key}-as`, `${key}-range`];
  const swap = (to, kind) => ({ label: to, changes: { [kindKey]: kind, to: key } });
  if (oneOf(kindKey, ["cards", "range"], state.has(rangeKey) ? "range" : "cards", "kind of seat") === "cards") {
    return { ...cardSeat(key, label, badge, holeSize), swap: swap(game.hasRanges ? "Range" : "Random", "range") };
  }
  const seat = game.hasRanges ? rangeSeat(key, label, rangeKey) : { ...cardSeat(key, label, badge, 0), range: "random" };
  return { ...seat, swap: swap("Cards", "cards") };
}

const isTaken = (seat) => seat.cards.length > 0 || seat.range !== undefined;

// There is always one free seat.
function withBoard(game, holeSize) {
  const all = Array.from({ length: MOST_OPPONENTS }, (_, n) =>
    playerSeat(`opponent${n + 1}`, `Opponent ${n + 1}`, `opp ${n + 1}`, game, holeSize));
  return {
    me: game.hasRanges ? playerSeat("me", "My cards", "me", game, holeSize) : cardSeat("me", "My cards", "me", holeSize),
    board: cardSeat("board", "Board", "board", 5),
    opponents: all.slice(0, all.findLastIndex(isTaken) + 2),
    dead: deadSeat(),
    away: [],
  };
}

// My cards and the board make one hand, and the opponents are away until seven cards return.
function fiveCards() {
  const me = cardSeat("me", "My cards", "me", 5, [...cardsIn("me"), ...cardsIn("board")]);
  return {
    me: { ...me, changes: (cards) => ({ me: cards.join(" "), board: "" }) },
    opponents: [],
    dead: deadSeat(),
    away: Array.from({ length: MOST_OPPONENTS }, (_, n) => cardSeat(`opponent${n + 1}`, "", "", 0)),
  };
}

// Five cards that were picked as one hand become hole cards and a board.
function leavingFiveCards(holeSize) {
  const cards = cardsIn("me");
  const parted = { me: cards.slice(0, holeSize).join(" "), board: cards.slice(holeSize).join(" ") };
  return state.get("size") === "5" && !state.has("board") ? parted : {};
}

function gameBar(choices, game, size, holeSize) {
  const holeSizeOf = (name) => choices.boardGames.find((each) => each.name === name).holeSizes[0];
  const chooseGame = (name) => change({ ...leavingFiveCards(holeSizeOf(name)), game: name, size: "" });
  const resize = (to) => to === size || change({ ...leavingFiveCards(holeSize), size: to });
  return toolbar(
    gameMenu(game.name, chooseGame, choices.boardGames.map(gameOption)),
    game.hasHandSizes && sizeSwitch(size, resize),
    game.holeSizes.length > 1 &&
      buttons("Hole cards", game.holeSizes.map((each) => [each, `${each} cards`]), holeSize, (hole) => change({ hole })));
}

const oddsPanel = ({ rows, deals, best, outs }, isContested) =>
  panel("What my hand can become",
    facts(
      fact("Best still possible", best),
      fact("Possible deals", count(deals)),
      outs && !isContested && fact(`Cards that raise its category: ${outs.length}`, outs.length ? faces(outs) : "none")),
    chances(rows, ["Or better", (row) => percent(row.AtLeast), "number"], ["Deals", (row) => count(row.Count), "number wide"]));

function likeliest({ rows }) {
  const row = rows.reduce((most, each) => (each.Count > most.Count ? each : most));
  return `${row.Hand} ${percent(row.Probability)}`;
}

export function show(choices) {
  const games = choices.boardGames;
  const name = oneOf("game", games.map((each) => each.name), games[0].name);
  const game = games.find((each) => each.name === name);
  const size = game.hasHandSizes ? oneOf("size", ["5", "7"], "7", "hand size") : "7";
  const holeSizes = game.holeSizes.map(String);
  const holeSize = Number(holeSizes.length > 1 ? oneOf("hole", holeSizes, holeSizes[0], "number of hole cards") : holeSizes[0]);
  const table = size === "5" ? fiveCards() : withBoard(game, holeSize);
  const { me, board, opponents, dead, away } = table;
  const front = [me, board, dead].filter(Boolean);
  const seats = [me, board, ...opponents, dead, ...away].filter(Boolean);

  const against = board && contest(choices, game, table);
  const needsCards = me.range === undefined && !game.hasHandSizes && me.cards.length < holeSize;
  const hasOdds = me.range === undefined && !needsCards && !against?.isShowdown;
  const odds = hasOdds && ask("odds", { game: name, size, cards: textOf(me), board: textOf(board), dead: textOf(...opponents, dead) },
    { about: "the chance of each hand" });
  const held = [me, ...opponents].map((seat) => (seat.range ? shortened(seat.range) : textOf(seat))).filter(Boolean).join(" v ");
  const seated = [...state.keys()].filter((key) => !["view", "game", "size", "hole"].includes(key));
  return {
    subject: [game !== games[0] && game.title, held, textOf(board) && `on ${textOf(board)}`].filter(Boolean).join(" "),
    controls: inputPanel("Pick the cards you have seen", Object.fromEntries(seated.map((key) => [key, ""])),
      gameBar(choices, game, size, holeSize),
      dealer(choices, seats, board ? [front, opponents] : [front])),
    results: [
      against?.results ?? [false, false, false],
      odds && figures("odds", odds, (value) => oddsPanel(value, against?.gist)),
      needsCards && note(`Pick your ${holeSize} cards to see what they can become.`),
    ],
    gist: [against?.gist, odds && figures("odds", odds, likeliest, "span")],
  };
}
