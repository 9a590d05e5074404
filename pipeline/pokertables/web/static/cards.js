// Card faces, and the picker. Which cards a deck holds comes from the server.
import { arrowGrid, h } from "./dom.js";

const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
const RANK_WORDS = { T: "10", J: "Jack", Q: "Queen", K: "King", A: "Ace" };
const TEXT_STYLE = "\uFE0E"; // Keeps a phone from drawing the suits as emoji.

// The server reads other spellings too, but the picker could not show those cards as in use.
export function split(text) {
  const names = (text ?? "").split(/[\s,]+/).filter(Boolean);
  const odd = names.find((name) => !/^([2-9TJQKA][cdhs]|Jk)$/.test(name));
  if (odd) throw new Error(`"${odd.slice(0, 40)}" is not one card: in the address, write cards as in Ah+Td.`);
  return names;
}

const spoken = (name) => (name === "Jk" ? "Joker" : `${RANK_WORDS[name[0]] ?? name[0]} of ${SUITS[name[1]][1]}`);

export function face(name, tag = "span", properties = {}, badge = "") {
  const [rank, pip] = name === "Jk" ? ["Jk", "★"] : [name[0] === "T" ? "10" : name[0], SUITS[name[1]][0] + TEXT_STYLE];
  return h(tag, {
    class: `card suit-${name[1]}`,
    role: tag === "span" && "img",
    type: tag === "button" && "button",
    "aria-label": spoken(name),
    ...properties,
  }, h("b", {}, rank), h("i", {}, pip), badge && h("small", {}, badge));
}

export const faces = (names) => h("span", { class: "faces" }, names.map((name) => face(name)));

// A hand's cards, which a click puts back, and outlines for those still to come.
export const tray = (names, places, key, remove) =>
  h("span", { class: "tray" },
    names.map((name, place) =>
      face(name, "button", {
        "data-key": `${key}-${place}`,
        "aria-label": `Put back ${spoken(name)}`,
        onclick: () => remove(place),
      })),
    Array.from({ length: Math.max(places - names.length, 0) }, () => h("span", { class: "card empty" })));

// `owners` lists each card in use as [name, who has it]. Such a card cannot be picked again.
export function picker(deck, owners, pick) {
  const suitOrder = (card) => (card.name === "Jk" ? 4 : "shdc".indexOf(card.name[1]));
  const unplaced = [...owners];
  const cells = deck.toReversed().sort((one, other) => suitOrder(one) - suitOrder(other)).map((card, place) => {
    const at = unplaced.findIndex(([name]) => name === card.name);
    const owner = at >= 0 && unplaced.splice(at, 1)[0][1];
    return face(card.name, "button", {
      "data-key": `pick-${place}`,
      "data-card": card.name,
      "aria-disabled": Boolean(owner),
      "aria-label": spoken(card.name) + (card.isWild ? ", wild" : "") + (owner ? `, in use: ${owner}` : ""),
      onclick: () => owner || pick(card.name),
    }, owner || (card.isWild && "wild"));
  });
  return arrowGrid(h("div", { class: "picker" }, cells), "The deck");
}
