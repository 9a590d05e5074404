// Starting hands: the 13 × 13 grid as a heat map of equity.
import { change, oneOf } from "../address.js";
import { ask, figures } from "../answers.js";
import { chances, fact, facts } from "../charts.js";
import { button, note, panel, toolbar } from "../controls.js";
import { h } from "../dom.js";
import { heatLegend, readGrid } from "../grids.js";
import { percent } from "../numbers.js";

export const title = "Starting hands";

// The first hand that is picked stays, and the next is its opponent.
function grid(rows, picked, against) {
  const cells = rows.map(({ Class, Equity }) => ({
    key: Class,
    equity: Equity,
    says: Equity === undefined ? Class : `${picked ? `${picked} against ` : ""}${Class}: ${percent(Equity)}`,
    marks: Class === against ? "against" : "",
    "aria-pressed": Class === picked,
    onclick: () => change(picked ? { against: Class } : { class: Class, against: "" }),
  }));
  return readGrid("Starting hands", "classes", cells, "Choose a hand for its exact figure.");
}

const matchup = (rows, against) => percent(rows.find((row) => row.Class === against).Equity);

const pickedPanel = ({ rows, picked, odds }, against) =>
  panel(picked.Class,
    facts(
      fact("Equity against a random hand", percent(picked.Equity)),
      against && fact(`Equity against ${against}`, matchup(rows, against))),
    h("h3", {}, "What it becomes by the river"),
    chances(odds));

const invitation = () =>
  panel("Pick a hand",
    h("p", {}, "Pick a hand in the grid to see it against every other, and what it becomes by the river. Then pick its opponent."),
    note("Equity is the share of the pot that a hand wins over every possible board, with a tie as half. " +
      "Pairs lie on the diagonal, suited hands (s) above it, and offsuit hands (o) below."));

export function show({ classes }) {
  const picked = oneOf("class", classes, "", "class of hole cards");
  const against = picked && oneOf("against", classes, "", "class of hole cards");
  const answer = ask("starting-hands", { class: picked }, { about: "the equity of every starting hand against every other" });
  const gist = (value) => (against ? `${picked} against ${against}: ${matchup(value.rows, against)}` : `${picked}: ${percent(value.picked.Equity)}`);
  return {
    subject: [picked, against].filter(Boolean).join(" v "),
    controls: panel(picked ? `Equity (%) of ${picked} against each hand` : "Equity (%) against a random hand",
      toolbar(
        button("Show all hands", () => change({ class: "", against: "" }), { disabled: !picked }),
        against && against !== picked && button(`Switch to ${against}`, () => change({ class: against, against: picked }))),
      answer.last ? figures("grid", answer, ({ rows }) => grid(rows, picked, against)) : grid(classes.map((Class) => ({ Class }))),
      heatLegend()),
    results: picked ? figures("picked", answer, (value) => pickedPanel(value, against)) : invitation(),
    gist: picked && figures("picked", answer, gist, "span"),
  };
}
