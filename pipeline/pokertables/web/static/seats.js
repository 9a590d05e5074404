// Seats hold cards or a range. The active one takes what is picked from the deck or the grid below.
import { change, state, withValues } from "./address.js";
import { GAP, picker, placesIn, setAside, tray, withoutGaps } from "./cards.js";
import { button, note } from "./controls.js";
import { h } from "./dom.js";
import { holdemEditor, omahaEditor, readRange, shortened } from "./range.js";

// Cards beyond the `most` that a seat takes are set aside. They keep their places in the address,
// whatever becomes of the others, for a game with room for them.
export function cardSeat(key, label, badge, most) {
  const places = placesIn(key);
  const [cards, aside] = [places.slice(0, most), places.slice(most)].map(withoutGaps);
  const changes = (held, kept = aside) =>
    ({ [key]: [...held, ...Array(kept.length && most - held.length).fill(GAP), ...kept].join(" ") });
  return { key, label, badge, most, places: most, cards, aside, changes };
}

export function deadSeat() {
  const seat = cardSeat("dead", "Dead cards", "dead", 52);
  return { ...seat, places: 1, isFree: seat.cards.length === 0 };
}

// `range` is its text, which the address holds under `rangeKey`. A range of one holding is cards.
// In Omaha, which has no grid to paint into, no text is any hand.
export function rangeSeat(key, label, rangeKey, badge, game) {
  const range = state.get(rangeKey) ?? "";
  const { isOmaha, holeSizes: [holeSize] } = game;
  const { answer, contents } = readRange(rangeKey, range, isOmaha);
  const isEmpty = !isOmaha && (contents ? contents.holdings === 0 : range.trim() === "");
  const certainCards = contents?.cards ?? []; // Those that every holding has.
  const typedCards = certainCards.length === holeSize ? certainCards : [];
  return { ...cardSeat(key, label, badge, 0), rangeKey, range, answer, isOmaha, isEmpty, certainCards, typedCards };
}

// What the seat stands for, as the server and the user read it.
export const rangeOf = (seat) => (seat.isOmaha && !seat.range.trim() ? "random" : seat.range);

export const knownCards = (seat) => seat.typedCards ?? seat.cards;

const hasRoom = (seat) => seat.cards.length < seat.most;

// The chosen seat until it is full, and then the first with room: so a flop follows an opponent.
function activeOf(seats) {
  const chosen = seats.find((seat) => seat.key === state.get("to")) ?? seats[0];
  return chosen.rangeKey || hasRoom(chosen) ? chosen : seats.find(hasRoom);
}

function drawn(seat, isActive) {
  const choose = () => change({ to: seat.key });
  const keep = (cards) => change({ ...seat.changes(cards), to: seat.key });
  return h("div", { class: `seat ${isActive ? "active" : seat.isFree ? "free" : ""}`, "data-key": seat.key },
    button([h("span", {}, seat.label), h("small", {}, seat.badge)], choose, { class: "label", "aria-label": seat.label, "aria-pressed": isActive }),
    h("div", { class: "held" },
      seat.range === undefined
        ? tray(seat.cards, seat.places, keep, choose)
        : h("span", { class: "chip", onclick: choose }, h("span", {}, shortened(rangeOf(seat)) || "no range yet")),
      seat.swap && button(seat.swap.label, () => change(seat.swap.changes), { class: "swap", "aria-label": `${seat.swap.label} for ${seat.label}` })));
}

function editorOf(seat, choices) {
  if (!seat.isOmaha) return holdemEditor(seat, choices.classes);
  const listed = withValues({ view: "starting", game: "omaha", range: seat.range });
  return omahaEditor(seat, note(h("a", { href: `#${listed}` }, "List its hands"), ", or choose another seat to pick cards."));
}

// `seats` are in the order in which they fill, `rows` as they are shown.
export function dealer(choices, seats, rows) {
  const active = activeOf(seats);
  const pick = (card) => {
    const without = (seat) => seat.aside.filter((each) => each !== card);
    const holder = seats.find((seat) => seat.aside.includes(card));
    change({ ...holder?.changes(holder.cards, without(holder)), ...active.changes([...active.cards, card], without(active)), to: active.key });
  };
  const owners = seats.flatMap((seat) => (seat.certainCards ?? seat.cards).map((card) => [card, seat.badge]));
  return [
    h("div", { class: "seats" }, rows.map((row) => h("div", { class: "row" }, row.map((seat) => drawn(seat, seat === active))))),
    active.rangeKey ? editorOf(active, choices) : picker(choices.cards, owners, pick),
    !active.rangeKey && note(`The next card goes to: ${active.label}. Click a seat to fill it, and a card in a seat to put it back.`),
    setAside(seats.flatMap((seat) => (seat.range === undefined ? seat.aside : []))),
  ];
}

// A row of seats scrolls sideways, and does not wrap, so that the deck stays where it is.
let revealed;
export function revealActiveSeat() {
  const seat = document.querySelector(".seat.active");
  const shown = seat && `${seat.dataset.key} ${seat.textContent}`;
  if (shown && shown !== revealed) {
    const row = seat.parentElement;
    const room = row.clientWidth - (row.querySelector(".free")?.offsetWidth ?? 0);
    row.scrollLeft = Math.min(Math.max(row.scrollLeft, seat.offsetLeft + seat.offsetWidth - room), seat.offsetLeft);
  }
  revealed = shown;
}
