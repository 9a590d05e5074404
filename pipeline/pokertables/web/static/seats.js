// Seats hold cards or a range. The active one takes what is picked from the deck or the grid below.
import { change, state } from "./address.js";
import { cardsIn, picker, setAside, tray } from "./cards.js";
import { button, note } from "./controls.js";
import { h } from "./dom.js";
import { askRange, rangeEditor, shortened } from "./range.js";

// Cards beyond the `most` that a seat takes stay in the address, for a game with room for them.
export function cardSeat(key, label, badge, most, held = cardsIn(key)) {
  const changes = (cards) => ({ [key]: cards.join(" ") });
  return { key, label, badge, most, places: most, cards: held.slice(0, most), spare: held.slice(most), changes };
}

export const deadSeat = () => ({ ...cardSeat("dead", "Dead cards", "dead", 52), places: 1 });

// `range` is its text, which the address holds under `rangeKey`.
export const rangeSeat = (key, label, rangeKey) =>
  ({ ...cardSeat(key, label, "", 0), rangeKey, range: state.get(rangeKey) ?? "" });

const hasRoom = (seat) => seat.cards.length < seat.most;

// The chosen seat until it is full, and then the first with room: so a flop follows an opponent.
function activeOf(seats) {
  const chosen = seats.find((seat) => seat.key === state.get("to")) ?? seats[0];
  return chosen.rangeKey || hasRoom(chosen) ? chosen : seats.find(hasRoom);
}

function drawn(seat, isActive) {
  const choose = () => change({ to: seat.key });
  const keep = (cards) => change({ ...seat.changes(cards), to: seat.key });
  return h("div", { class: isActive ? "seat active" : "seat", "data-key": seat.key },
    button(seat.label, choose, { class: "label", "aria-pressed": isActive }),
    h("div", { class: "held" },
      seat.range === undefined
        ? tray(seat.cards, seat.places, keep, choose)
        : h("span", { class: "chip", onclick: choose }, h("span", {}, shortened(seat.range) || "no range yet")),
      seat.swap && button(seat.swap.label, () => change(seat.swap.changes), { class: "swap", "aria-label": `${seat.swap.label} for ${seat.label}` })));
}

// `seats` are in the order in which they fill, `rows` as they are shown.
export function dealer(choices, seats, rows) {
  const active = activeOf(seats);
  const ranges = new Map(seats.filter((seat) => seat.rangeKey).map((seat) => [seat, askRange(seat)]));
  const pick = (card) => {
    const holder = seats.find((seat) => seat.spare.includes(card));
    const released = holder?.changes([...holder.cards, ...holder.spare.filter((each) => each !== card)]);
    change({ ...released, ...active.changes([...active.cards, card]), to: active.key });
  };
  return [
    h("div", { class: "seats" }, rows.map((row) => h("div", { class: "row" }, row.map((seat) => drawn(seat, seat === active))))),
    active.rangeKey
      ? rangeEditor(active, ranges.get(active), choices.classes)
      : picker(choices.cards, seats.flatMap((seat) => seat.cards.map((card) => [card, seat.badge])), pick),
    !active.rangeKey && note(`The next card goes to: ${active.label}. Click a seat to fill it, and a card in a seat to put it back.`),
    setAside(seats.flatMap((seat) => (seat.range === undefined ? seat.spare : []))),
  ];
}

// A row of seats scrolls sideways, and does not wrap, so that the deck stays where it is.
let revealed;
export function revealActiveSeat() {
  const seat = document.querySelector(".seat.active");
  const shown = seat && `${seat.dataset.key} ${seat.textContent}`;
  if (shown && shown !== revealed) {
    const row = seat.parentElement;
    row.scrollLeft = Math.min(Math.max(row.scrollLeft, seat.offsetLeft + seat.offsetWidth - row.clientWidth), seat.offsetLeft);
  }
  revealed = shown;
}
