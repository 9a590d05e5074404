// My hands: one player's results in one game and currency, and how lucky their cards were.
import { change, oneOf, state, withValues } from "../address.js";
import { ask, figures } from "../answers.js";
import { faces, split } from "../cards.js";
import { fact, facts, graph, signedBar, table } from "../charts.js";
import { buttons, field, note, panel } from "../controls.js";
import { h } from "../dom.js";
import { heatLegend, readGrid } from "../grids.js";
import { count, counted, percent, signed } from "../numbers.js";
import { uploadPanel, whereFilesAre } from "./uploads.js";

export const title = "My hands";
const UNUSUAL = 0.01;
const LUCK_KINDS = { "All-In": "All-ins", "Hole Cards": "Hole cards", Made: "On the flop", FlushDraw: "Flush draws", StraightDraw: "Straight draws" };

// Chips have no cents.
const money = (amount, { Currency }) => signed(amount, /^[A-Z]{3}$/.test(Currency) ? 2 : 0);
const largest = (rows, column) => Math.max(...rows.map((row) => Math.abs(row[column])), Number.MIN_VALUE);

function playerPanel(players, usual, answer) {
  const { choices = [], stats } = answer.last ?? {};
  const option = (row) => h("option", { value: row.key }, `${row.title} · ${row.Currency} (${count(row.Hands)})`);
  const groups = [...Map.groupBy(choices, (row) => `${row.Player} at ${row.Site}`)].map(([label, rows]) => h("optgroup", { label }, rows.map(option)));
  return panel("Whose results",
    h("div", { class: "choosers" },
      h("label", {}, "Player",
        field("input", "player", state.get("player") ?? "", (player) => ({ player, row: "" }),
          { list: "players", placeholder: usual || "The hero", spellcheck: "false", autocapitalize: "off" })),
      h("label", {}, "Game and currency",
        h("select", { value: stats?.key, onchange: ({ target }) => change({ row: target.value }) }, groups))),
    h("datalist", { id: "players" }, players.map((row) => h("option", { value: row.Player }, counted(row.Hands, "hand")))),
    note(usual ? "These hands have no hero, so the player with most hands is shown until you name another." : "The hero is the player whose histories these are. Name another to see their results."));
}

function graphPanel({ stats, graphs }, unit) {
  const amount = (value) => (unit === "bb" ? `${signed(value, 1)} bb` : `${money(value, stats)} ${stats.Currency}`);
  const says = (point) => `After hand ${count(point.Hand)}, on ${point.PlayedAt}: won ${amount(point.Net)}, all-in expected ${amount(point.ExpectedNet)}`;
  const key = (series, text) => h("span", {}, h("span", { class: `key line-${series}` }), text);
  return panel(`${stats.Player} at ${stats.Site}: ${stats.title}`,
    facts(
      fact("Hands", count(stats.Hands)),
      fact(`Won (${stats.Currency})`, money(stats.Net, stats)),
      fact("All-in expected", money(stats.ExpectedNet, stats)),
      fact("Big blinds per 100", signed(stats.BigBlindsPer100, 2)),
      fact("Expected per 100", signed(stats.ExpectedBigBlindsPer100, 2)),
      fact("VPIP", percent(stats.Vpip)),
      fact("PFR", percent(stats.Pfr))),
    h("div", { class: "heading" },
      h("p", { class: "legend" }, key(0, "Won"), key(1, "All-in expected")),
      buttons("Unit", [["money", stats.Currency], ["bb", "Big blinds"]], unit, (to) => change({ unit: to }))),
    graph("Running winnings", graphs[unit], "Hand", ["Net", "ExpectedNet"], says),
    note("All-in expected is what was won, had each all-in paid its exact equity. " +
      "VPIP is the share of hands with a call or a raise before the flop, and PFR the share with a raise."));
}

const positionPanel = ({ positions, stats }) =>
  panel("By position",
    table(positions, [
      ["Position", (row) => row.Position],
      ["", (row) => signedBar(row.BigBlindsPer100 / largest(positions, "BigBlindsPer100")), "chart"],
      ["bb per 100", (row) => signed(row.BigBlindsPer100, 1), "number strong"],
      ["Won", (row) => money(row.Net, stats), "number"],
      ["Hands", (row) => count(row.Hands), "number"],
    ]));

// A cell has room for four characters.
const brief = (number) => number.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 0 }).replace("-", "−");

function classPanel({ classes: rows, stats }, classes) {
  const most = largest(rows, "BigBlinds");
  const cells = classes.map((name) => {
    const row = rows.find((each) => each.Class === name);
    if (!row) return { key: name, marks: "out", says: `${name}: never seen` };
    const says = `${name}: ${signed(row.BigBlinds, 1)} bb, or ${money(row.Net, stats)} ${stats.Currency}, in ${counted(row.Hands, "hand")}`;
    return { key: name, figure: brief(Math.round(row.BigBlinds) || 0), tone: row.BigBlinds / most, says };
  });
  const known = rows.reduce((sum, row) => sum + row.Hands, 0);
  return panel("Big blinds won with each starting hand",
    readGrid("Results by starting hand", "classes", cells, "Choose a hand for its exact figures."),
    heatLegend("Lost most", "Won most"),
    known < stats.Hands && note(`The cards are known in only ${count(known)} of ${count(stats.Hands)} hands, and cards that are shown are mostly good ones.`));
}

function inOdds({ game, holes: [me, ...others], board }) {
  const opponents = Object.fromEntries(others.map((hole, place) => [`opponent${place + 1}`, hole]));
  const size = split(me).length;
  return `#${withValues({ view: "odds", game, hole: size > 2 && size, me, ...opponents, board })}`;
}

function allInPanel({ allIns, stats }) {
  const deal = ({ holes: [me, ...others], board }) => [
    faces(split(me)),
    others.map((hole) => h("span", {}, "v", faces(split(hole)))),
    board && h("span", {}, "on", faces(split(board))),
  ];
  return panel("The biggest all-ins",
    allIns.length > 0 && table(allIns, [
      ["Cards", (row) => h(row.game ? "a" : "div", { class: "deal", href: row.game && inOdds(row), title: row.PlayedAt }, deal(row))],
      ["Pot", (row) => money(row.Pot, stats).replace("+", ""), "number wide"],
      ["Equity", (row) => percent(row.AllInEquity), "number"],
      ["Won", (row) => money(row.Net, stats), "number strong"],
    ]),
    note(!allIns.length ? "None was called before the river with all cards shown."
      : `Equity is the share of the main pot when the betting ended.${allIns[0].game ? " Choose a deal to open it in Odds." : ""}`));
}

const luckLabel = (row) => (row.Label === "No Draw" ? `No ${LUCK_KINDS[row.Kind].toLowerCase().slice(0, -1)}` : row.Label);

function luckVerdict({ furthest, chance }) {
  if (!furthest) return [h("p", { class: "verdict" }, "There are too few hands to tell luck from the ordinary.")];
  const often = chance < 0.001 ? "less than 1 in 1,000" : chance < 0.5 ? `about 1 in ${count(Math.round(1 / chance))}` : "most";
  return [
    h("p", { class: "verdict" }, chance < UNUSUAL ? "This is unusual." : "Nothing here is unusual."),
    h("p", {}, `The furthest from expected is “${luckLabel(furthest)}”, by ${Math.abs(furthest.Z).toFixed(1)} standard deviations. ` +
      `With fair cards, ${often} players would have some row that far out.`),
  ];
}

function luckPanel(luck, who) {
  const listing = (kind) => {
    const rows = luck.rows.filter((row) => row.Kind === kind);
    return rows.length > 0 && table(rows, [
      [LUCK_KINDS[kind], (row) => row.Label, "wraps name"],
      ["Trials", (row) => count(row.Trials), "number"],
      ["Observed", (row) => count(row.Observed).replace("-", "−"), "number"],
      ["Expected", (row) => count(row.Expected).replace("-", "−"), "number"],
      ["Z", (row) => (row.Z === null ? "" : signed(row.Z, 2)), "number strong"],
    ]);
  };
  return panel("Luck",
    luckVerdict(luck),
    h("div", { class: "luck" }, Object.keys(LUCK_KINDS).map(listing)),
    note(`This covers all hands of ${who || "every hero"}, in any game. Z is the distance from expected in standard deviations, and is left out where fewer than five are expected.`));
}

export function show({ classes }) {
  const unit = oneOf("unit", ["money", "bb"], "money");
  const overview = ask("played/overview", {}, { about: "your hands" });
  const uploads = uploadPanel(overview.last);
  if (!overview.last?.hands) return { controls: [uploads, overview.last && whereFilesAre()] };

  const { players } = overview.last;
  const usual = players[0].IsHero ? "" : players[0].Player;
  const player = state.get("player") || usual;
  const answer = ask("played/results", { player, row: state.get("row") }, { about: "the results" });
  const controls = [uploads, playerPanel(players, usual, answer)];
  if (answer.value && !answer.value.stats) return { controls, results: note(`Nobody in these hands is called “${player}”.`) };

  // The slowest question waits for the others, and for a player who exists.
  const isReady = answer.value || (answer.last?.stats && answer.last.player === player);
  const luck = isReady ? ask("played/luck", { player }, { about: "the luck of the cards" }) : {};
  return {
    controls,
    results: [
      figures("graph", answer, (value) => graphPanel(value, unit)),
      figures("parts", answer, (value) => h("div", { class: "parts" },
        positionPanel(value),
        value.classes.some((row) => classes.includes(row.Class)) && classPanel(value, classes),
        allInPanel(value))),
      figures("luck", luck, (value) => luckPanel(value, player)),
    ],
    gist: figures("won", answer, ({ stats }) => `Won ${money(stats.Net, stats)} ${stats.Currency} in ${counted(stats.Hands, "hand")}`, "span"),
  };
}
