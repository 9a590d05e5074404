// The part of Odds that says who wins: each player's equity, mine after each card that can come
// next, and on the river the winning hand.
import { ask, figures } from "../answers.js";
import { faces, laidOut, rankAndPip, rankWord, split, spoken } from "../cards.js";
import { bar, table } from "../charts.js";
import { note, panel } from "../controls.js";
import { h } from "../dom.js";
import { equityCell, readGrid } from "../grids.js";
import { count, percent } from "../numbers.js";
import { shortened } from "../range.js";
import { knownCards, rangeOf } from "../seats.js";

export const textOf = (...seats) => seats.filter(Boolean).flatMap(knownCards).join(" ");
export const isKnown = (seat) => seat.range === undefined || knownCards(seat).length > 0;

const isReady = (seat) => (seat.range === undefined ? seat.cards.length === seat.most : !seat.isEmpty);
const nameOf = (seat) => (seat.key === "me" ? "Me" : seat.label);
const listed = (names) => new Intl.ListFormat("en-GB").format(names);

function whyLeftOut(seat) {
  if (seat.range !== undefined) return `${seat.label} is left out until the range has a hand.`;
  const { length } = seat.cards;
  return length > 0 && `${seat.label} has ${length} of ${seat.most} cards, and is left out: ${length > 1 ? "those cards count" : "that card counts"} as dead.`;
}

// A hand in words, with the cards that tell it from any other of that name. `half` is "" or "Low".
function described(row, rows, half) {
  const ranksOf = (each) => split(each[`${half}BestFive`]).map(rankWord);
  const [name, ranks] = [row[`${half}Description`], ranksOf(row)];
  const places = rows.filter((other) => other[`${half}Description`] === name)
    .map((other) => ranksOf(other).findIndex((rank, place) => rank !== ranks[place]));
  const kickers = ranks.filter((_, place) => places.includes(place));
  return kickers.length ? `${name}, ${listed(kickers)} kicker${kickers.length > 1 ? "s" : ""}` : name;
}

// A pot, or a half of one, is {half, winners}.
function verdict({ half, winners }, pots, players) {
  const others = winners.map((number) => players[number - 1]).filter((seat) => seat.key !== "me").map((seat) => seat.label);
  const names = others.length < winners.length ? [...others, "I"] : others;
  const verb = names.length > 1 ? "split" : names[0] === "I" ? "win" : "wins";
  return `${listed(names)} ${verb} the ${pots.length === 1 ? "pot" : half ? "low half" : "high half"}`;
}

function equityPanel(rows, players, game) {
  const share = (heading, part, kind = "wide") => [heading, (row) => percent(part(row)), `number ${kind}`];
  const cards = (seat) => (seat.range === undefined ? faces(seat.cards) : h("span", { class: "clipped" }, shortened(rangeOf(seat))));
  return panel("Who wins",
    table(rows, [
      ["Player", ({ Player }) => h("div", { class: "who" }, h("span", {}, nameOf(players[Player - 1])), cards(players[Player - 1]))],
      !game.isSplit && ["", (row) => bar(row.Equity, 1), "chart"],
      ["Equity", (row) => percent(row.Equity), "number strong"],
      ...(game.isSplit
        ? [share("High", (row) => row.HighEquity, ""), share("Low", (row) => row.LowEquity, ""), share("Scoops", (row) => row.Wins / row.Deals)]
        : [share("Wins", (row) => row.Wins / row.Deals), share("Ties", (row) => row.Ties / row.Deals)]),
    ]),
    game.isSplit && note("High and Low are the equity won in each half of the pot. To scoop is to win it all."),
    "StandardError" in rows[0] && note(
      `Too many deals to count: ${count(rows[0].Deals)} were sampled. My equity has a standard error of ${percent(rows[0].StandardError)}.`));
}

const played = (cards, description) => h("div", {}, faces(split(cards)), h("small", {}, description));

const showdownPanel = ({ pots, rows }, players, game) =>
  panel("Who wins",
    pots.map((pot) => h("p", { class: "verdict" }, `${verdict(pot, pots, players)}: ${described(rows[pot.winners[0] - 1], rows, pot.half)}.`)),
    table(rows, [
      ["Player", (row) => nameOf(players[row.Player - 1]), "wraps"],
      ["Plays", (row) => h("div", { class: "plays" },
        played(row.BestFive, described(row, rows, "")),
        game.isSplit && played(row.LowBestFive, described(row, rows, "Low") ?? "no low"))],
      ["Share", (row) => percent(row.Share), "number strong"],
    ], (row) => ({ class: !row.Share && "impossible" })));

const keyed = (mark, text) => h("span", {}, h("span", { class: `key ${mark}` }), text);

// A last card between known hands wins or shares the pot. Any other can only put me ahead.
function nextCardPanel(rows, deck, isDeciding, game) {
  const wins = rows.filter((row) => (isDeciding ? row.Equity === 1 : row.IsAhead));
  const shares = rows.filter((row) => isDeciding && row.Equity > 0 && row.Equity < 1);
  const cells = laidOut(deck).map(({ name }) => {
    const row = rows.find((each) => each.Card === name);
    const [mark, meaning] = wins.includes(row) ? ["wins", isDeciding ? ", wins" : ", ahead"] : shares.includes(row) ? ["ties", ", shares the pot"] : ["", ""];
    return {
      key: name,
      name: rankAndPip(name).join(""),
      ...equityCell(row?.Equity),
      marks: row ? mark : "out",
      says: `${spoken(name)}: ${row ? percent(row.Equity) + meaning : "cannot come"}`,
    };
  });
  const [one, many] = !isDeciding ? ["leaves me ahead", "leave me ahead"] : game.isSplit ? ["scoops", "scoop"] : ["wins", "win"];
  return panel("My equity (%) after the next card",
    h("p", { class: "verdict" },
      keyed("wins", `${wins.length} of ${rows.length} cards ${wins.length === 1 ? one : many}`),
      shares.length > 0 && keyed("ties", `${shares.length} ${shares.length === 1 ? "shares" : "share"} the pot`)),
    readGrid("The next card", "next", cells, "Choose a card for its full figure."),
    !isDeciding && note("I am ahead when I have more equity than any opponent.", rows[0].IsSampled && " These figures are sampled."));
}

export function contest(choices, game, { me, board, opponents, dead }) {
  const players = [me, ...opponents].filter(isReady);
  const absent = opponents.filter((seat) => !players.includes(seat));
  const remarks = absent.map(whyLeftOut).filter(Boolean);
  if (players[0] !== me || players.length < 2) {
    const wanted = `Give yourself and an opponent ${me.swap ? "cards or a range" : "a hand each"} to see who wins.`;
    return { results: [false, note([...remarks, wanted].join(" ")), false] };
  }
  const deal = { game: game.name, player: players.map((seat) => textOf(seat) || rangeOf(seat)), board: textOf(board), dead: textOf(...absent, dead) };
  const areKnown = players.every(isKnown);
  const isShowdown = areKnown && board.cards.length === board.most;
  const answer = ask(isShowdown ? "showdown" : "equity", deal, { about: "each player's equity" });
  const nextCards = [3, 4].includes(board.cards.length) && ask("next-card", deal, { about: "my equity after each next card" });
  const mine = ([row]) => `My equity ${percent(row.Equity)}${"StandardError" in row ? ", sampled" : ""}`;
  const gist = (value) => (isShowdown ? value.pots.map((pot) => `${verdict(pot, value.pots, players)}.`).join(" ") : mine(value));
  return {
    isShowdown,
    results: [
      figures("contest", answer, (value) => (isShowdown ? showdownPanel : equityPanel)(value, players, game)),
      remarks.length > 0 && note(remarks.join(" ")),
      nextCards && figures("next-card", nextCards, (rows) => nextCardPanel(rows, choices.cards, areKnown && board.cards.length === 4, game)),
    ],
    gist: figures("contest", answer, gist, "span"),
  };
}
