// Flops: what a range makes of a board, or of every flop, and its equity against a second range.
import { change, state } from "../address.js";
import { ask, figures } from "../answers.js";
import { faces, split } from "../cards.js";
import { bar, fact, facts, signedBar, table } from "../charts.js";
import { inputPanel, note, panel } from "../controls.js";
import { h } from "../dom.js";
import { equityCell, heatLegend, readGrid } from "../grids.js";
import { count, percent } from "../numbers.js";
import { shortened } from "../range.js";
import { cardSeat, deadSeat, dealer, rangeSeat } from "../seats.js";

export const title = "Flops";
const KINDS = { Made: "Made hand", FlushDraw: "Flush draw", StraightDraw: "Straight draw" };

const RANK_NAMES = { 11: "Jack", 12: "Queen", 13: "King", 14: "Ace" };
// By column of Flops: its heading, and its values in words.
const TEXTURES = {
  Suits: ["Suits", String],
  Pairing: ["Pairing", String],
  StraightPossible: ["A straight", (isPossible) => (isPossible ? "Possible" : "Not possible")],
  HighRank: ["Highest card", (rank) => RANK_NAMES[rank] ?? rank],
};

const keyOf = (row) => `${row.Kind}:${row.Label}`;
const litRow = (rows) => rows.find((row) => row.Count && keyOf(row) === state.get("bar"));
const named = (row) => (row.Label === "No Draw" ? `No ${KINDS[row.Kind].toLowerCase()}` : row.Label);

function bars({ rows }, board) {
  const lit = litRow(rows);
  const highest = (kind) => Math.max(...rows.filter((row) => row.Kind === kind).map((row) => row.Probability));
  const light = (row) => () => {
    change({ bar: state.get("bar") !== keyOf(row) && keyOf(row) });
    document.querySelector("#results .grid")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  return panel(board ? ["On", faces(split(board))] : "Over all flops",
    Object.entries(KINDS).map(([kind, heading], series) =>
      table(rows.filter((row) => row.Kind === kind && row.Count), [
        [heading, (row) => h("button", { type: "button", "aria-pressed": row === lit }, named(row)), "name"],
        ["", (row) => bar(row.Probability / highest(kind), series), "chart"],
        ["Share", (row) => percent(row.Probability), "number strong"],
        board && ["Count", (row) => count(row.Count), "number"],
      ], (row) => ({ class: row === lit ? "choice chosen" : "choice", onclick: light(row) }))),
    note(`Choose a bar to light its hands in the grid.${board ? " Count is of holdings, by their weights." : ""}`));
}

function gridPanel(classes, { hits, equities }) {
  const lit = litRow(hits.rows);
  const cells = classes.map((name) => {
    const isHeld = hits.classes.includes(name);
    const share = lit ? (lit.Classes[name] ?? 0) : Number(isHeld);
    const equity = equities?.classes[name];
    const said = [lit && `${named(lit)} ${percent(share)}`, equity !== undefined && `equity ${percent(equity)}`].filter(Boolean);
    return {
      key: name,
      ...equityCell(equity),
      marks: !isHeld ? "out" : !lit ? "" : share ? "lit" : "unlit",
      "--share": share,
      says: `${name}: ${isHeld ? said.join(", ") || "in the range" : "not in the range"}`,
    };
  });
  return panel(equities ? "Equity (%) against the second range" : lit ? named(lit) : "The range",
    equities && facts(fact("The whole range", percent(equities.equity))),
    readGrid("The range's hands", equities ? "classes" : "classes shares", cells, "Choose a hand for its exact figures."),
    equities ? heatLegend() : note("With a second range, each hand shows its equity."));
}

function texturePanel({ equity, textures }) {
  const widest = Math.max(...Object.values(textures).flat().map((row) => Math.abs(row.Equity - equity)), 0.01);
  return panel("Equity by the flop's texture",
    Object.entries(TEXTURES).map(([column, [heading, inWords]]) =>
      table(textures[column], [
        [heading, (row) => inWords(row.Texture), "texture"],
        ["", (row) => signedBar((row.Equity - equity) / widest), "chart"],
        ["Equity", (row) => percent(row.Equity), "number strong"],
        ["Flops", (row) => percent(row.Share), "number share"],
      ])),
    note(`A bar is the distance from ${percent(equity)}, the equity over all flops. Flops is how often the texture comes, given both ranges.`));
}

function extremesPanel({ best, worst }) {
  const open = (row) => () => {
    change({ board: row.Flop, to: "board" });
    scrollTo(0, 0);
  };
  const listing = (heading, rows) =>
    table(rows, [
      [heading, (row) => h("button", { type: "button" }, faces(split(row.Flop)))],
      ["Equity", (row) => percent(row.Equity), "number strong"],
    ], (row) => ({ class: "choice", onclick: open(row) }));
  return panel("The best and worst flops",
    h("div", { class: "extremes" }, listing("Best", best), listing("Worst", worst)),
    note("Of flops that neither range can tell apart, one is listed. Choose it to open it."));
}

function gist({ rows }) {
  const row = litRow(rows) ?? rows.filter((each) => each.Kind === "Made").reduce((most, each) => (each.Count > most.Count ? each : most));
  return `${row === litRow(rows) ? "Chosen" : "Likeliest hand"}: ${named(row)}, ${percent(row.Probability)}`;
}

function hint(range, board) {
  if (!range) return "Type, paste or paint a range, or drag the slider, to see how it hits the flop.";
  return [1, 2].includes(board.cards.length) && `Pick ${3 - board.cards.length} more for a flop, or empty the board for all flops.`;
}

export function show(choices) {
  const [holdem] = choices.boardGames;
  const [mine, theirs] = [rangeSeat("first", "Range", "range", "range", holdem), rangeSeat("second", "Second range", "against", "2nd", holdem)];
  const board = { ...cardSeat("board", "Board", "board", 5), swap: state.has("board") && { label: "All flops", changes: { board: "" } } };
  const dead = deadSeat();
  const [range, against] = [mine, theirs].map((seat) => (seat.isEmpty ? "" : seat.range.trim()));
  const spot = { board: board.cards.join(" "), dead: board.cards.length && dead.cards.join(" ") };
  const view = {
    subject: [shortened(range), against && `v ${shortened(against)}`, spot.board && `on ${spot.board}`].filter(Boolean).join(" "),
    controls: inputPanel("Give a range and a board", { range: "", against: "", board: "", dead: "", bar: "", to: "" },
      dealer(choices, [mine, board, theirs, dead], [[mine, board], [theirs, dead]]),
      dead.cards.length > 0 && !spot.board && note("Dead cards count only with a board.")),
  };
  if (hint(range, board)) return { ...view, results: panel("How a range hits the flop", h("p", {}, hint(range, board))) };

  const hits = ask("hits", { range, ...spot }, { about: spot.board ? "how the range hits" : "every hand on every flop" });
  const equities = against && ask("class-equity", { range, against, ...spot }, { about: "each hand's equity" });
  const flops = against && !spot.board && ask("flop-equity", { range, against }, { about: "the equity on every flop" });
  const both = { value: hits.value && (!against || equities.value) && { hits: hits.value, equities: equities.value } };
  return {
    ...view,
    results: [
      flops && figures("textures", flops, texturePanel),
      flops && figures("extremes", flops, extremesPanel),
      figures("bars", hits, (value) => bars(value, spot.board)),
      figures("grid", both, (value) => gridPanel(choices.classes, value)),
    ],
    gist: [equities && figures("equity", equities, ({ equity }) => `Equity ${percent(equity)}`, "span"), figures("hits", hits, gist, "span")],
  };
}
