// Frequencies: how often each hand is dealt, with decks side by side on a logarithmic scale.
import { bar, count, percent } from "./charts.js";
import { button, h, note, panel, sizeSwitch } from "./dom.js";

export const title = "Frequencies";
const DECADES = 7;

const oneIn = (share) => `1 in ${1 / share < 100 ? (1 / share).toFixed(1) : count(Math.round(1 / share))}`;

export async function show({ state, change, choices, get, controls, results }) {
  const size = state.get("size") ?? "5";
  const offered = choices.decks.filter((deck) => deck.sizes.includes(Number(size)));
  const picked = state.has("deck") ? state.getAll("deck") : ["standard", "short-deck"];
  const resize = (to) => change({
    size: to,
    deck: picked.filter((name) => choices.decks.find((deck) => deck.name === name)?.sizes.includes(Number(to))),
  });
  const toggle = (name) => change({
    deck: picked.includes(name) && picked.length > 1 ? picked.filter((each) => each !== name) : [...new Set([...picked, name])],
  });
  controls(h("div", { class: "toolbar" },
    sizeSwitch(size, resize),
    h("div", { class: "switch", role: "group", "aria-label": "Decks" }, offered.map((deck) =>
      button(deck.title, () => toggle(deck.name), { "aria-pressed": picked.includes(deck.name) })))));

  const decks = await Promise.all(picked.map(async (name) => {
    const rows = await get("frequencies", { deck: name, size });
    const series = choices.decks.findIndex((deck) => deck.name === name.toLowerCase());
    return { rows, series, title: choices.decks[series].title };
  }));
  const hands = decks.reduce((most, deck) => (deck.rows.length > most.rows.length ? deck : most)).rows.map((row) => row.Hand);
  const line = (hand) => (deck, place) => {
    const share = deck.rows.find((row) => row.Hand === hand)?.Probability;
    return h("tr", {},
      place === 0 && h("th", { scope: "rowgroup", rowspan: decks.length }, hand),
      h("td", { class: "deck" }, deck.title),
      h("td", { class: "chart" }, bar(share ? 1 + Math.log10(share) / DECADES : 0, deck.series)),
      h("td", { class: "number strong" }, share ? percent(share) : "never"),
      h("td", { class: "number wide" }, share && oneIn(share)));
  };
  const ticks = ["0.0001%", "0.001%", "0.01%", "0.1%", "1%", "10%", "100%"];
  results(panel(`How often each hand is dealt in ${size === "5" ? "five" : "seven"} cards`,
    h("table", { class: "compared", "--decades": DECADES },
      h("thead", {}, h("tr", {},
        h("th", { scope: "col" }, "Hand"),
        h("th", { scope: "col" }, "Deck"),
        h("th", { class: "chart" }, h("div", { class: "axis wide", "aria-hidden": true }, ticks.map((tick) => h("span", {}, tick)))),
        h("th", { scope: "col", class: "number" }, "Chance"),
        h("th", { scope: "col", class: "number wide" }, "About"))),
      hands.map((hand) => h("tbody", {}, decks.map(line(hand))))),
    note("The scale is logarithmic: each line that a bar passes makes it ten times as likely.")));
}
