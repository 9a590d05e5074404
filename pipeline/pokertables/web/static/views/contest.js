// The part of Odds that says who wins: each player's equity, and on the river the winning hand.
import { ask, figures } from "../answers.js";
import { faces, split } from "../cards.js";
import { bar, table } from "../charts.js";
import { note, panel } from "../controls.js";
import { h } from "../dom.js";
import { count, percent } from "../numbers.js";
import { shortened } from "../range.js";
import { nextCardPanel } from "./next-card.js";

export const textOf = (...seats) => seats.flatMap((seat) => seat?.cards ?? []).join(" ");

const isReady = (seat) => (seat.range === undefined ? seat.cards.length === seat.most : seat.range.trim() !== "");
const nameOf = (seat) => (seat.key === "me" ? "Me" : seat.label);
const listed = (names) => new Intl.ListFormat("en-GB").format(names);

function whyLeftOut(seat) {
  if (seat.range !== undefined) return `${seat.label} is left out until the range has a hand.`;
  const { length } = seat.cards;
  return length > 0 && `${seat.label} has ${length} of ${seat.most} cards, and is left out: ${length > 1 ? "those cards count" : "that card counts"} as dead.`;
}

// A pot, or a half of one, is {name, winners, hand}.
function verdict({ name, winners, hand }, players) {
  const others = winners.map((number) => players[number - 1]).filter((seat) => seat.key !== "me").map((seat) => seat.label);
  const names = others.length < winners.length ? [...others, "I"] : others;
  const verb = names.length > 1 ? "split" : names[0] === "I" ? "win" : "wins";
  return `${listed(names)} ${verb} ${name}${hand ? `: ${hand}` : ""}.`;
}

function equityPanel(rows, players, game) {
  const share = (heading, part, kind = "wide") => [heading, (row) => percent(part(row)), `number ${kind}`];
  const cards = ({ range, cards }) => (range === undefined ? faces(cards) : h("span", { class: "clipped" }, shortened(range)));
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
    pots.map((pot) => h("p", { class: "verdict" }, verdict(pot, players))),
    table(rows, [
      ["Player", (row) => nameOf(players[row.Player - 1]), "wraps"],
      ["Plays", (row) => h("div", { class: "plays" },
        played(row.BestFive, row.Description),
        game.isSplit && played(row.LowBestFive, row.LowDescription ?? "no low"))],
      ["Share", (row) => percent(row.Share), "number strong"],
    ], (row) => ({ class: !row.Share && "impossible" })));

export function contest(choices, game, { me, board, opponents, dead }) {
  const players = [me, ...opponents].filter(isReady);
  const absent = opponents.filter((seat) => !players.includes(seat));
  const remarks = absent.map(whyLeftOut).filter(Boolean);
  if (players[0] !== me || players.length < 2) {
    const wanted = `Give yourself and an opponent ${game.hasRanges ? "cards or a range" : "a hand each"} to see who wins.`;
    return { results: [false, note([...remarks, wanted].join(" ")), false] };
  }
  const deal = { game: game.name, player: players.map((seat) => seat.range ?? textOf(seat)), board: textOf(board), dead: textOf(...absent, dead) };
  const areKnown = players.every((seat) => seat.range === undefined);
  const isShowdown = areKnown && board.cards.length === board.most;
  const answer = ask(isShowdown ? "showdown" : "equity", deal, { about: "each player's equity" });
  const nextCards = [3, 4].includes(board.cards.length) && ask("next-card", deal, { about: "my equity after each next card" });
  const gist = (value) => (isShowdown ? value.pots.map((pot) => verdict({ ...pot, hand: "" }, players)).join(" ") : `Equity ${percent(value[0].Equity)}`);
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
