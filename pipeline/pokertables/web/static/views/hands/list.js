// A list of hands: all of them, or those behind a session, a starting hand or a statistic.
import { change, oneOf, state } from "../../address.js";
import { ask, figures } from "../../answers.js";
import { faces, split } from "../../cards.js";
import { table } from "../../charts.js";
import { button, buttons, note, panel, toolbar } from "../../controls.js";
import { h } from "../../dom.js";
import { percent } from "../../numbers.js";
import { minute, money, moreButton, rowsWanted, won } from "./words.js";

export const WHOLE_LIST = { session: "", class: "", statistic: "", taken: "", rows: "" };
const ORDERS = { latest: "Latest", pots: "Biggest pots", "all-ins": "Biggest all-ins" };

export const cardsIn = (hole) => hole?.match(/../g) ?? [];

export function listBehind(what) {
  change({ ...WHOLE_LIST, order: "", part: "hands", ...what });
  document.querySelector("#results").scrollIntoView();
}

function replay({ HandKey }) {
  change({ hand: HandKey, step: "" });
  scrollTo(0, 0);
}

const listing = (rows) => [
  table(rows, [
    ["Played", (row) => button(minute(row.PlayedAt), undefined, { "data-key": row.HandKey }), "played"],
    ["Cards", (row) => faces(cardsIn(row.Hole))],
    ["Position", (row) => row.Position, "wide"],
    ["Board", (row) => (row.Board ? faces(split(row.Board)) : "–"), "wide"],
    rows.some((row) => row.AllInEquity !== null) && ["All-in", (row) => (row.AllInEquity === null ? "–" : percent(row.AllInEquity)), "number wide"],
    ["Pot", (row) => money(row.Pot, row), "number"],
    ["Won", (row) => [won(row.Net, row), row.CashedOut && h("small", {}, "cashed out")], "number strong"],
  ], (row) => ({ class: "choice", onclick: () => replay(row) })),
  rows.length === rowsWanted() && moreButton(),
  note("Choose a hand to replay it. All-in is the equity in the main pot when the betting ended."),
];

export function list(filters) {
  const order = oneOf("order", Object.keys(ORDERS), "latest", "order of hands");
  const taken = oneOf("taken", ["any", "yes", "no"], "any", "choice of chances");
  const behind = Object.fromEntries(["session", "class", "statistic"].map((key) => [key, state.get(key)]));
  const answer = ask("played/hands", { ...filters, ...behind, taken, order, count: rowsWanted() }, { about: "the hands" });
  const subject = [
    behind.class && `with ${behind.class}`,
    behind.session && `of the session from ${minute(behind.session)}`,
    behind.statistic && `with a chance at ${behind.statistic}`,
  ].filter(Boolean).join(" ");
  return {
    results: panel(`Hands ${subject}`,
      toolbar(
        buttons("Order", Object.entries(ORDERS), order, (to) => change({ order: to, rows: "" })),
        behind.statistic && buttons("Chances", [["any", "All"], ["yes", "Taken"], ["no", "Not taken"]], taken, (to) => change({ taken: to })),
        subject && button("List every hand", () => change(WHOLE_LIST))),
      figures("list", answer, (rows) => (rows.length ? listing(rows) : note("No hand matches these filters.")))),
  };
}
