// Card faces, and the deck to pick from. Which cards a deck holds comes from the server.
import { BadAddress, respell, state } from "./address.js";
import { ask, holdQuestions } from "./answers.js";
import { h } from "./dom.js";
import { arrowGrid } from "./grids.js";

const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
const RANK_WORDS = { T: "10", J: "Jack", Q: "Queen", K: "King", A: "Ace" };
const NUMBER_WORDS = { 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", T: "ten" };
const TEXT_STYLE = "\uFE0E"; // Keeps a phone from drawing the suits as emoji.

export const split = (text) => (text ?? "").split(/[\s,]+/).filter(Boolean);

// In the address, this holds an empty place open before cards that are set aside.
export const GAP = "_";

// The page knows one spelling. The server reads any other, which the address then gives up.
export function placesIn(key) {
  const names = split(state.get(key));
  const isPlain = (name) => name === GAP || /^([2-9TJQKA][cdhs]|Jk)$/.test(name);
  if (names.every(isPlain)) return names;
  const onAnswer = (cards) => respell({ [key]: cards.join(" ") });
  const { error } = ask("cards", { text: state.get(key) }, { slot: `cards ${key}`, isQuick: true, onAnswer });
  if (error && !error.mayPass) throw new BadAddress(error.message, { [key]: names.filter(isPlain).join(" ") });
  holdQuestions();
  return [];
}

export const withoutGaps = (places) => places.filter((name) => name !== GAP);

export const spoken = (name) => (name === "Jk" ? "Joker" : `${RANK_WORDS[name[0]] ?? name[0]} of ${SUITS[name[1]][1]}`);

export const rankWord = (name) => NUMBER_WORDS[name[0]] ?? RANK_WORDS[name[0]].toLowerCase();

export const rankAndPip = (name) => (name === "Jk" ? ["Jk", "★"] : [name[0] === "T" ? "10" : name[0], SUITS[name[1]][0] + TEXT_STYLE]);

function face(name, tag = "span", properties = {}, badge = "") {
  const [rank, pip] = rankAndPip(name);
  return h(tag, {
    class: `card suit-${name[1]}${badge ? " badged" : ""}`,
    role: tag === "span" && "img",
    type: tag === "button" && "button",
    "aria-label": spoken(name),
    ...properties,
  }, h("b", {}, rank), h("i", {}, pip), badge && h("small", {}, badge));
}

export const faces = (names) => h("span", { class: "faces" }, names.map((name) => face(name)));

// A hand's cards, which a click puts back, and outlines for those still to come.
export const tray = (names, places, keep, choose) =>
  h("span", { class: "tray" },
    names.map((name, place) =>
      face(name, "button", { "aria-label": `Put back ${spoken(name)}`, onclick: () => keep(names.toSpliced(place, 1)) })),
    Array.from({ length: Math.max(places - names.length, 0) }, () => h("span", { class: "card empty", onclick: choose })));

// A suit a row, aces first.
export function laidOut(deck) {
  const suitOrder = (card) => (card.name === "Jk" ? 4 : "shdc".indexOf(card.name[1]));
  return deck.toReversed().sort((one, other) => suitOrder(one) - suitOrder(other));
}

// `owners` lists each card in use as [name, who has it]. Such a card cannot be picked again.
export function picker(deck, owners, pick) {
  const unplaced = [...owners];
  return arrowGrid("The deck", { class: "picker", "data-key": "deck" }, laidOut(deck).map((card) => {
    const at = unplaced.findIndex(([name]) => name === card.name);
    const owner = at >= 0 && unplaced.splice(at, 1)[0][1];
    return face(card.name, "button", {
      "data-card": card.name,
      "aria-disabled": Boolean(owner),
      "aria-label": spoken(card.name) + (card.isWild ? ", wild" : "") + (owner ? `, in use: ${owner}` : ""),
      onclick: () => owner || pick(card.name),
    }, owner || (card.isWild && "wild"));
  }));
}

export const setAside = (names) =>
  names.length > 0 && h("p", { class: "note aside" }, "Set aside, since this game has no place for them:", faces(names));
