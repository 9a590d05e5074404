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
  const typed = new Map(state.getAll("pay").map((pay) => pay.split(/=(.*)/s, 2)));
  const unknown = [...typed.keys()].find((line) => !game.pays.some((row) => row.line === line));
  if (unknown !== undefined) throw new Error(`${game.title} has no pay line "${unknown}".`);
  const edit = (line, pay) => change({ pay: [...typed.set(line, pay)].map((pair) => pair.join("=")) }, { keepControls: true });
  const input = ({ line, pays }) =>
    h("input", {
      inputmode: "decimal",
      size: 6,
      value: typed.get(line) ?? pays,
      "data-key": `pay-${line}`,
      onchange: ({ target }) => edit(line, target.value),
    });
  return panel("Pays for each coin",
    h("div", { class: "pays" }, game.pays.map((row) => h("label", {}, row.line, input(row)))),
    button("Restore the pays", () => change({ pay: [] })));
}

const gameReturn = ({ summary }) => `${(100 * summary.Return).toFixed(4)}%`;

const returnPanel = ({ summary, lines }, isEdited) =>
  panel(`The game${isEdited ? " with your pays" : ""}, under best play`,
    h("dl", { class: "facts" },
      fact("Return", gameReturn({ summary })),
      fact("Hands that pay", percent(summary.HitFrequency)),
      fact("Variance", summary.Variance.toFixed(2)),
      summary.BreakEvenRoyal && fact("Break-even royal", summary.BreakEvenRoyal.toFixed(1))),
    h("details", { open: document.querySelector("details")?.open }, h("summary", {}, "Line by line"),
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
  if (!game && name !== "draw") throw new Error(`There is no game "${name}".`);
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
  if (game && analysed.asked !== asked) analysed = { asked, analysis: await get("return", query) };
  const analysis = game && analysed.analysis;
  const holds = cards.length >= 5 && (await get(game ? "hold" : "draw", [...query, ["cards", cards.join(" ")]]));
  page.results(
    analysis && returnPanel(analysis, state.has("pay")),
    holds ? holdsPanel(holds, game) : note(`Pick ${5 - cards.length} more to rank the holds.`));
  page.headline(
    holds && h("span", {}, `Hold ${holds.rows[0].Hold || "nothing"}`),
    analysis && h("span", {}, `Return ${gameReturn(analysis)}`));
}
