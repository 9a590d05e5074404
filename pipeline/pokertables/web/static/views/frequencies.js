// Frequencies: how often each hand is dealt, with decks side by side on a logarithmic scale.
import { BadAddress, change, oneOf, quoted, state } from "../address.js";
import { ask, figures } from "../answers.js";
import { bar } from "../charts.js";
import { buttons, note, panel, sizeSwitch, toolbar } from "../controls.js";
import { h } from "../dom.js";
import { count, percent } from "../numbers.js";

export const title = "Frequencies";
const TICKS = ["0.0001%", "0.001%", "0.01%", "0.1%", "1%", "10%", "100%"];

const oneIn = (share) => `1 in ${1 / share < 100 ? (1 / share).toFixed(1) : count(Math.round(1 / share))}`;

function pickedNames(decks) {
  const names = state.has("deck") ? state.getAll("deck").map((name) => name.toLowerCase()) : ["standard", "short-deck"];
  const isKnown = (name) => decks.some((deck) => deck.name === name);
  const unknown = names.find((name) => !isKnown(name));
  if (unknown !== undefined) throw new BadAddress(`There is no deck ${quoted(unknown)}.`, { deck: names.filter(isKnown) });
  return names;
}

function comparison(decks, counts) {
  const hands = counts.reduce((most, rows) => (rows.length > most.length ? rows : most)).map((row) => row.Hand);
  const line = (hand) => (deck, place) => {
    const share = counts[place].find((row) => row.Hand === hand)?.Probability;
    return h("tr", {},
      place === 0 && h("th", { scope: "rowgroup", rowspan: decks.length, class: "wraps" }, hand),
      h("td", { class: "deck" }, deck.title),
      h("td", { class: "chart" }, bar(share ? 1 + Math.log10(share) / TICKS.length : 0, deck.series)),
      h("td", { class: "number strong" }, share ? [percent(share), h("small", { class: "folded" }, oneIn(share))] : "never"),
      h("td", { class: "number wide" }, share ? oneIn(share) : ""));
  };
  return h("table", { class: "compared", "--decades": TICKS.length },
    h("thead", {}, h("tr", {},
      h("th", { scope: "col" }, "Hand"),
      h("th", { scope: "col" }, "Deck"),
      h("th", { class: "chart" }, h("div", { class: "axis", "aria-hidden": true }, TICKS.map((tick) => h("span", {}, tick)))),
      h("th", { scope: "col", class: "number" }, "Chance"),
      h("th", { scope: "col", class: "number wide" }, "About"))),
    hands.map((hand) => h("tbody", {}, decks.map(line(hand)))));
}

export function show(choices) {
  const size = oneOf("size", ["5", "7"], "5", "hand size");
  const sizeWord = size === "5" ? "five" : "seven";
  const isCounted = (deck) => deck.sizes.includes(Number(size));
  const offered = choices.decks.map((deck, series) => ({ ...deck, series })).filter(isCounted);
  const picked = pickedNames(choices.decks); // A deck that is not dealt at this size stays picked for the other.
  const dealt = picked.flatMap((name) => offered.filter((deck) => deck.name === name));
  const decks = dealt.length ? dealt : offered.slice(0, 1);
  const names = decks.map((deck) => deck.name);
  const toggle = (name) => change({
    deck: names.includes(name) && names.length > 1 ? picked.filter((each) => each !== name) : [...new Set([...picked, ...names, name])],
  });
  const about = `every ${sizeWord}-card hand of each deck`;
  const counts = names.map((deck) => ask("frequencies", { deck, size }, { slot: `deck ${deck}`, about }).value);
  return {
    subject: `${decks.map((deck) => deck.title).join(" v ")}, ${sizeWord} cards`,
    controls: h("div", {},
      toolbar(
        sizeSwitch(size, (to) => change({ size: to })),
        buttons("Decks", choices.decks.map((deck) => [deck.name, deck.title, { disabled: !isCounted(deck) }]), names, toggle)),
      !choices.decks.every(isCounted) && note("Decks with wild cards are counted in five cards only.")),
    results: panel(`How often each hand is dealt in ${sizeWord} cards`,
      figures("compared", { value: counts.every(Boolean) }, () => comparison(decks, counts)),
      note("The scale is logarithmic: each line that a bar passes makes it ten times as likely.")),
  };
}
