// How the all-ins, the cards and the flops came, beside their exact chances.
import { ask, figures } from "../../answers.js";
import { table } from "../../charts.js";
import { note, panel } from "../../controls.js";
import { h } from "../../dom.js";
import { count, rounded } from "../../numbers.js";
import { noMatch } from "./filters.js";

const UNUSUAL = 0.01;
const LUCK_KINDS = { "All-In": "All-ins", "Hole Cards": "Hole cards", Made: "On the flop", FlushDraw: "Flush draws", StraightDraw: "Straight draws" };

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

function luckPanel(luck) {
  const listing = (kind) => {
    const rows = luck.rows.filter((row) => row.Kind === kind);
    return rows.length > 0 && table(rows, [
      [LUCK_KINDS[kind], (row) => row.Label, "wraps name"],
      ["Trials", (row) => count(row.Trials), "number"],
      ["Observed", (row) => rounded(row.Observed), "number"],
      ["Expected", (row) => rounded(row.Expected), "number"],
      ["Z", (row) => (row.Z === null ? "" : rounded(row.Z)), "number strong"],
    ]);
  };
  return panel("Luck",
    luckVerdict(luck),
    h("div", { class: "luck" }, Object.keys(LUCK_KINDS).map(listing)),
    note("Z is the distance from expected in standard deviations, and is left out where fewer than five are expected. All-ins that were cashed out or insured are left out too."));
}

export function luck(filters) {
  const answer = ask("played/luck", filters, { about: "the luck of the cards" });
  return { results: figures("luck", answer, (value) => (value.rows.length ? luckPanel(value) : noMatch())) };
}
