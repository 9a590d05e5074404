// What was won: in all, along a graph, by position, starting hand and session, and in tournaments.
import { change, oneOf, state } from "../../address.js";
import { ask, figures } from "../../answers.js";
import { fact, facts, graph, signedBar, table } from "../../charts.js";
import { button, buttons, note, panel } from "../../controls.js";
import { h } from "../../dom.js";
import { heatLegend, readGrid } from "../../grids.js";
import { count, counted, percent, signed } from "../../numbers.js";
import { noMatch } from "./filters.js";
import { listBehind } from "./list.js";
import { gameNamed, minute, money, moreButton, rowsWanted, won } from "./words.js";

const LINES = { Net: "Won", ExpectedNet: "All-in expected", ShowdownNet: "At showdown", NonShowdownNet: "Without showdown" };

const largest = (rows, column) => Math.max(...rows.map((row) => Math.abs(row[column])), Number.MIN_VALUE);
const askBy = (by, filters, about) => ask("played/results", { ...filters, by }, { slot: `by ${by}`, about });

function lines(points, unit, { currency: Currency }) {
  const amount = (value) => (unit === "bb" ? signed(value, 1) : won(value, { Currency }));
  const says = (point) => `After hand ${count(point.Hands)}${point.PlayedAt ? `, on ${point.PlayedAt.slice(0, 10)}` : ""}: ` +
    Object.entries(LINES).map(([line, name]) => `${name.toLowerCase()} ${amount(point[line])}`).join(", ") + ` ${unit === "bb" ? unit : Currency}`;
  return points && graph("Running winnings", points, "Hands", Object.keys(LINES), says);
}

const headline = ([total]) =>
  total && facts(
    fact("Hands", count(total.Hands)),
    fact(`Won (${total.Currency})`, won(total.Net, total)),
    fact("All-in expected", won(total.ExpectedNet, total)),
    fact("Rake", money(total.Rake, total)),
    fact("Big blinds per 100", signed(total.BigBlindsPer100, 2)),
    total.StandardError !== null && fact("Standard error", count(total.StandardError)),
    fact("Expected per 100", signed(total.ExpectedBigBlindsPer100, 2)));

const positionPanel = (rows) =>
  panel("By position",
    table(rows, [
      ["Position", (row) => row.Position],
      ["", (row) => signedBar(row.BigBlindsPer100 / largest(rows, "BigBlindsPer100")), "chart"],
      ["bb per 100", (row) => signed(row.BigBlindsPer100, 1), "number strong"],
      ["Won", (row) => won(row.Net, row), "number"],
      ["Hands", (row) => count(row.Hands), "number"],
    ]));

// A cell has room for four characters.
const brief = (number) => number.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 0 }).replace("-", "−");

function classPanel(rows, classes) {
  const [known, unknown] = [rows.filter((row) => row.Class), rows.find((row) => !row.Class)];
  const most = largest(known, "NetBigBlinds");
  const cells = classes.map((name) => {
    const row = known.find((each) => each.Class === name);
    if (!row) return { key: name, marks: "out", says: `${name}: never seen` };
    const says = `${name}: ${signed(row.NetBigBlinds, 1)} bb, or ${won(row.Net, row)} ${row.Currency}, in ${counted(row.Hands, "hand")}`;
    return { key: name, figure: brief(Math.round(row.NetBigBlinds) || 0), tone: row.NetBigBlinds / most, says, onclick: () => listBehind({ class: name }) };
  });
  return panel("Big blinds won with each starting hand",
    readGrid("Results by starting hand", "classes", cells, "Choose a starting hand to list its hands."),
    heatLegend("Lost most", "Won most"),
    unknown && note(`The cards are unknown in ${counted(unknown.Hands, "hand")}, and cards that are shown are mostly good ones.`));
}

export function results(filters, choices) {
  const unit = oneOf("unit", ["money", "bb"], "money");
  const total = askBy("", filters, "the results");
  const graphs = ask("played/graphs", filters, { about: "the graph" });
  if (total.value?.length === 0) return { results: noMatch() };
  // What lies lower on the page waits, so that the graph has the cores to itself.
  const later = (by, about) => (graphs.value ? askBy(by, filters, about) : { about });
  const key = (name, series) => h("span", {}, h("span", { class: `key line-${series}` }), name);
  return {
    results: [
      panel(`${gameNamed(filters.game, choices).title} · ${filters.currency}`,
        figures("total", total, headline),
        h("div", { class: "heading" },
          h("p", { class: "legend" }, Object.values(LINES).map(key)),
          buttons("Unit", [["money", filters.currency], ["bb", "Big blinds"]], unit, (to) => change({ unit: to }))),
        figures("graph", graphs, (value) => lines(value[unit], unit, filters)),
        note("All-in expected is what was won, had each all-in paid its exact equity. The blue line and the red add up to what was won.")),
      h("div", { class: "parts" },
        figures("positions", later("position", "each position"), positionPanel),
        filters.game === "holdem" && figures("classes", later("class", "each starting hand"), (rows) => classPanel(rows, choices.classes))),
    ],
    gist: figures("won", total, ([row]) => `Won ${won(row.Net, row)} ${row.Currency} in ${counted(row.Hands, "hand")}`, "span"),
  };
}

function sessionPanel(all) {
  const rows = all.toReversed().slice(0, rowsWanted());
  const open = (row) => () => listBehind({ session: row.Session });
  return panel(counted(all.length, "session"),
    table(rows, [
      ["Began", (row) => (row.Session ? button(minute(row.Session)) : minute())],
      ["Last hand", (row) => row.LastHandAt?.slice(row.LastHandAt.startsWith(row.Session.slice(0, 10)) ? 11 : 0, 16), "wide"],
      ["", (row) => signedBar(row.Net / largest(rows, "Net")), "chart"],
      ["Won", (row) => won(row.Net, row), "number strong"],
      ["Expected", (row) => won(row.ExpectedNet, row), "number wide"],
      ["bb per 100", (row) => signed(row.BigBlindsPer100, 1), "number wide"],
      ["Hands", (row) => count(row.Hands), "number"],
    ], (row) => (row.Session ? { class: "choice", onclick: open(row) } : {})),
    rows.length < all.length && moreButton(),
    note("A session ends after 30 idle minutes. Choose one to list its hands."));
}

export const sessions = (filters) => ({
  results: figures("sessions", askBy("session", filters, "the sessions"), (rows) => (rows.length ? sessionPanel(rows) : noMatch())),
});

function tournamentPanel(rows, by, choices) {
  const known = (value, write) => (value === null ? "–" : write(value));
  const group = { month: (row) => row.Month, stake: (row) => row.Stake }[by];
  return panel("Tournaments",
    buttons("Group", [["all", "In all"], ["month", "By month"], ["stake", "By buy-in"]], by, (to) => change({ by: to })),
    table(rows, [
      ["Game", (row) => [gameNamed(row.Game, choices).title, row.Currency, group?.(row)].filter(Boolean).join(" · "), "named"],
      ["Played", (row) => count(row.Tournaments), "number"],
      ["No result", (row) => count(row.WithoutResult), "number wide"],
      ["Buy-ins", (row) => known(row.BuyIn, (value) => money(value, row)), "number wide"],
      ["In the money", (row) => known(row.InTheMoney, percent), "number wide"],
      ["Tickets", (row) => known(row.TicketWon, (value) => money(value, row)), "number wide"],
      ["Won", (row) => known(row.Net, (value) => won(value, row)), "number"],
      ["ROI", (row) => known(row.Roi, (value) => (value < 0 ? "−" : "") + percent(Math.abs(value))), "number strong"],
    ]),
    note("ROI is what was won, less the buy-ins, over the buy-ins. It leaves out tickets, and tournaments whose summary gives no result."));
}

// A summary is the hero's, and knows no blinds or positions. Every game is shown until one is chosen.
export function tournaments({ site, since, until }, choices) {
  const by = oneOf("by", ["all", "month", "stake"], "all", "grouping");
  const query = { tournaments: "yes", by: by !== "all" && by, game: state.get("game"), site, since, until };
  const answer = ask("played/results", query, { slot: "tournaments", about: "the tournaments" });
  return {
    results: [
      figures("tournaments", answer, (rows) => (rows.length ? tournamentPanel(rows, by, choices) : noMatch("tournament"))),
      note("These come from the hero's tournament summaries, which are files apart from the hands. The site and the dates filter them, and so does the game once you choose one."),
    ],
  };
}
