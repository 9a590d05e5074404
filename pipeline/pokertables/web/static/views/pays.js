// The part of Draw that edits a video poker game's pays, and gives its return.
import { BadAddress, change, quoted, state } from "../address.js";
import { ask, figures } from "../answers.js";
import { fact, facts, table } from "../charts.js";
import { button, field, note, panel } from "../controls.js";
import { h } from "../dom.js";
import { finePercent, percent } from "../numbers.js";

const written = (pays) => [...pays].map((pair) => pair.join("="));

function typedPays(game) {
  const typed = state.getAll("pay").map((pay) => pay.split(/=(.*)/s, 2));
  const isKnown = ([line]) => game.pays.some((row) => row.line === line);
  const unknown = typed.find((pay) => !isKnown(pay));
  if (unknown) throw new BadAddress(`${game.title} has no pay line ${quoted(unknown[0])}.`, { pay: written(typed.filter(isKnown)) });
  return new Map(typed);
}

const returnPanel = ({ summary, lines }, isEdited) =>
  panel(`The game${isEdited ? " with your pays" : ""}, under best play`,
    facts(
      fact("Return", finePercent(summary.Return)),
      fact("Hands that pay", percent(summary.HitFrequency)),
      fact("Variance", summary.Variance.toFixed(2)),
      summary.BreakEvenRoyal && fact("Break-even royal", summary.BreakEvenRoyal.toFixed(1))),
    note("Return is what comes back of each coin bet.",
      summary.BreakEvenRoyal && " Break-even royal is the pay for a royal flush at which that is 100%."),
    h("details", {}, h("summary", {}, "Line by line"),
      table(lines, [
        ["Line", (row) => row.Line, "wraps"],
        ["Chance", (row) => percent(row.Probability), "number"],
        ["Return", (row) => finePercent(row.Return), "number"],
      ])));

export function payTable(game) {
  const typed = typedPays(game);
  const query = { game: game.name, pay: written(typed) };
  const answer = ask("return", query, { about: "the best play of every deal" });
  const box = ({ line, pays }) =>
    field("input", `pay-${line}`, typed.get(line) ?? pays, (pay) => ({ pay: written(typedPays(game).set(line, pay)) }), { inputmode: "decimal", size: 6 });
  return {
    query,
    controls: panel("Pays for each coin",
      h("div", { class: "pays" }, game.pays.map((row) => h("label", {}, row.line, box(row)))),
      button("Restore the pays", () => change({ pay: "" }))),
    results: figures("return", answer, (value) => returnPanel(value, typed.size > 0)),
    gist: figures("return", answer, ({ summary }) => `Return ${finePercent(summary.Return)}`, "span"),
  };
}
