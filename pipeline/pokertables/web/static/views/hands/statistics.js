// How often the player takes each chance, beside the others at the table.
import { ask, figures } from "../../answers.js";
import { table } from "../../charts.js";
import { button, note, panel } from "../../controls.js";
import { h } from "../../dom.js";
import { count, percent } from "../../numbers.js";
import { noMatch } from "./filters.js";
import { listBehind } from "./list.js";

// A street's statistic is filtered by a name that begins with the street.
const columnOf = ({ Street, Statistic }) => (["Preflop", "Showdown"].includes(Street) ? "" : Street) + Statistic;

const scale = (row) =>
  h("div", { class: "scale", "aria-hidden": true, "--low": row.Low, "--high": row.High, "--own": row.Share, "--others": row.OthersShare },
    h("i", {}), h("b", {}), row.OthersShare !== null && h("u", {}));

const streetPanel = ([street, rows]) =>
  panel(street === "Preflop" ? "Before the flop" : street,
    table(rows, [
      ["Statistic", (row) => [button(row.Title), h("small", {}, row.Meaning)], "named"],
      ["", scale, "scaled"],
      ["Share", (row) => percent(row.Share), "number strong"],
      ["95% interval", (row) => `${percent(row.Low)} – ${percent(row.High)}`, "number wide"],
      ["Sample", (row) => `${count(row.Taken)} of ${count(row.Chances)}`, "number wide"],
      ["Others", (row) => (row.OthersShare === null ? "–" : percent(row.OthersShare)), "number"],
    ], (row) => ({ class: "choice", onclick: () => listBehind({ statistic: columnOf(row) }) })));

export function statistics(filters) {
  const answer = ask("played/stats", filters, { about: "the statistics" });
  const legend = note("Others is the share of everyone else in the same hands, and in the same position if one is chosen. " +
    "On each scale, the dot is the player, the band its interval, and the stroke the others. Choose a statistic to list its hands.");
  return { results: figures("statistics", answer, (rows) => (rows.length ? [legend, [...Map.groupBy(rows, (row) => row.Street)].map(streetPanel)] : noMatch())) };
}
