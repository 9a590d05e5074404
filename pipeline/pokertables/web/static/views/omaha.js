// Omaha's starting hands: too many for a grid, so a list, best first, that a range filters.
import { BadAddress, change, quoted, state, withValues } from "../address.js";
import { ask, figures } from "../answers.js";
import { faces } from "../cards.js";
import { table } from "../charts.js";
import { button, note, panel, toolbar } from "../controls.js";
import { h } from "../dom.js";
import { count, counted, percent } from "../numbers.js";
import { omahaEditor, shortened } from "../range.js";
import { rangeSeat } from "../seats.js";

function pageInAddress() {
  const page = state.get("page") || "1";
  if (!/^[1-9]\d{0,8}$/.test(page)) throw new BadAddress(`There is no page ${quoted(page)}.`, { page: "" });
  return Number(page);
}

// It counts from the address, so that two quick clicks turn two pages. A button at the end of the
// list is not disabled outright, since it would lose the keyboard's focus.
function pager({ page, pages }, afterTurn) {
  const turn = (label, name, step) => {
    const from = (start) => Math.min(Math.max(Math.min(start, pages) + step, 1), pages);
    const isAtEnd = from(page) === page;
    const onclick = () => {
      const to = from(pageInAddress());
      change({ page: to > 1 && to });
      if (!isAtEnd) afterTurn?.();
    };
    return button(label, onclick, { "aria-label": `${name} page`, "aria-disabled": isAtEnd, "data-repeats": true });
  };
  return toolbar(
    h("div", { class: "switch" }, turn("«", "First", -Infinity), turn("‹", "Previous", -1)),
    h("span", { role: !afterTurn && "status" }, `Page ${count(page)} of ${count(pages)}`),
    h("div", { class: "switch" }, turn("›", "Next", 1), turn("»", "Last", Infinity)));
}

function toTheTop() {
  document.querySelector(".ranked").scrollIntoView();
  document.querySelector(".ranked a").focus({ preventScroll: true });
}

function listPanel(list, game) {
  const cardsOf = (row) => row.Hole.match(/../g);
  const inOdds = (row) => `#${withValues({ game: game.name, me: cardsOf(row).join(" "), "opponent1-as": "range", to: "board" })}`;
  const open = (row) => ({ target }) => target.closest("a") || location.assign(inOdds(row));
  const holdings = (row) => (row.Weight === row.Combinations ? count(row.Weight) : `${count(row.Weight)} of ${row.Combinations}`);
  return h("div", { class: "ranked" }, panel(`${counted(list.classes, "class", "classes")}, best first`,
    list.pages > 1 && pager(list),
    table(list.rows, [
      ["Hand", (row) => h("a", { href: inOdds(row) }, faces(cardsOf(row)), row.Class)],
      ["Shape", (row) => [h("span", {}, `${row.Suits},`), " ", h("span", {}, row.Pairing)], "shape wide"],
      ["Equity", (row) => percent(row.Equity), "number strong"],
      ["Top", (row) => percent(row.TopShare), "number"],
      ["Holdings", holdings, "number wide"],
    ], (row) => ({ class: "choice", onclick: open(row) })),
    list.pages > 1 && pager(list, toTheTop),
    note("Equity is against one random hand, over every board. Top is the share of all holdings that are at least as good. " +
      "Ranks in one bracket share a suit. Choose a hand to open it in Odds.")));
}

export function omahaHands(game, gameSwitch) {
  const page = pageInAddress();
  const filter = rangeSeat("filter", "Range", "range", "", game);
  const list = ask("omaha-hands", { range: filter.range, page }, { about: "the equity of every Omaha hand" });
  const gist = ({ classes }) => counted(classes, "class", "classes");
  return {
    subject: [game.title, shortened(filter.range), page > 1 && `page ${page}`].filter(Boolean).join(" "),
    controls: panel("Filter the hands by a range",
      toolbar(gameSwitch, button("Show all hands", () => change({ range: "", page: "" }), { disabled: !filter.range })),
      omahaEditor({ ...filter, alongside: { page: "" } })),
    results: figures("list", list, (value) => listPanel(value, game)),
    gist: figures("list", list, gist, "span"),
  };
}
