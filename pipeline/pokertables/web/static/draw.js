// Draw: five cards and a game give the ranked holds, and a video poker game's return.
import { faces, picker, split, tray } from "./cards.js";
import { bar, count, fact, percent, table } from "./charts.js";
import { button, h, note, panel } from "./dom.js";

export const title = "Draw";
let analysed = {}; // A game's return does not change with the cards.

function gameMenu({ state, change, choices }, cards) {
  const choose = ({ target }) => {
    const deck = choices.games.find((game) => game.name === target.value)?.cards ?? choices.cards;
    const names = deck.map((card) => card.name);
    const kept = cards.filter((card) => names.includes(card) && names.splice(names.indexOf(card), 1));
    change({ game: target.value, pay: [], cards: kept.join(" ") });
  };
  return h("label", {}, "Game ",
    h("select", { "data-key": "game", onchange: choose },
      h("option", { value: "draw" }, "Five-card draw"),
      h("optgroup", { label: "Video poker" }, choices.games.map((game) =>
        h("option", { value: game.name, selected: game.name === state.get("game") }, game.title)))));
}

function payPanel({ state, change }, game) {
  const changed = state.getAll("pay");
  const lineOf = (pay) => pay.slice(0, pay.lastIndexOf("="));
  const input = ({ line, pays }) =>
    h("input", {
      inputmode: "decimal",
      size: 6,
      value: changed.findLast((pay) => lineOf(pay) === line)?.slice(line.length + 1) ?? pays,
      "data-key": `pay-${line}`,
      // After the focus has moved on, so that the redraw keeps it where Tab took it.
      onchange: ({ target }) => setTimeout(() =>
        change({ pay: [...changed.filter((pay) => lineOf(pay) !== line), `${line}=${target.value}`] })),
    });
  return panel("Pays for each coin",
    h("div", { class: "pays" }, game.pays.map((row) => h("label", {}, row.line, input(row)))),
    changed.length > 0 && button("Restore the pays", () => change({ pay: [] })));
}

const returnPanel = ({ summary, lines }) =>
  panel("The game, under best play",
    h("dl", { class: "facts" },
      fact("Return", `${(100 * summary.Return).toFixed(4)}%`),
      fact("Hands that pay", percent(summary.HitFrequency)),
      fact("Variance", summary.Variance.toFixed(2)),
      summary.BreakEvenRoyal && fact("Break-even royal", summary.BreakEvenRoyal.toFixed(1))),
    h("details", {}, h("summary", {}, "Line by line"),
      table(lines, [
        ["Line", (row) => row.Line],
        ["Chance", (row) => percent(row.Probability), "number"],
        ["Return", (row) => percent(row.Return), "number"],
      ])));

function holdsPanel({ rows, about }, game) {
  const worth = game ? "ExpectedValue" : "Beats";
  const figures = game
    ? [["Value", (row) => row[worth].toFixed(4), "number strong"], ["Cost", (row) => row.Cost.toFixed(4), "number"]]
    : [["Beats", (row) => percent(row[worth]), "number strong"]];
  return panel("What to hold, best first",
    note(about),
    table(rows, [
      ["Hold", (row) => (row.Hold ? faces(split(row.Hold)) : "Nothing")],
      ["", (row) => bar(row[worth] / rows[0][worth]), "chart"],
      ...figures,
      ["Draws", (row) => count(row.Draws), "number wide"],
    ]));
}

export async function show(page) {
  const { state, change, choices, get } = page;
  const name = state.get("game") ?? "draw";
  const game = choices.games.find((each) => each.name === name);
  const cards = split(state.get("cards"));
  const put = (hand) => change({ cards: hand.join(" ") });
  page.controls(
    panel("Pick five cards",
      h("div", { class: "toolbar" }, gameMenu(page, cards), button("Clear", () => put([]))),
      h("div", { class: "zones" }, h("div", { class: "zone active" }, tray(cards, 5, "hand", (place) => put(cards.toSpliced(place, 1))))),
      picker((game ?? choices).cards, cards.map((card) => [card, "dealt"]), (card) => put([...cards.slice(0, 4), card])),
      note("Click a card in the hand to put it back. A sixth card takes the place of the fifth.")),
    game && payPanel(page, game));
  const query = [["game", name], ...state.getAll("pay").map((pay) => ["pay", pay])];
  const asked = JSON.stringify(query);
  if (name !== "draw" && analysed.asked !== asked) analysed = { asked, analysis: await get("return", query) };
  const analysis = name !== "draw" && analysed.analysis;
  const holds = cards.length >= 5 && (await get(game ? "hold" : "draw", [...query, ["cards", cards.join(" ")]]));
  page.results(
    analysis && returnPanel(analysis),
    holds ? holdsPanel(holds, game) : note(`Pick ${5 - cards.length} more to rank the holds.`));
}
