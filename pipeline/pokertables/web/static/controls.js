// Panels and controls that every view uses.
import { change, finishEditing, leaveControl } from "./address.js";
import { h } from "./dom.js";

export const panel = (title, ...children) => h("section", { class: "panel" }, h("h2", {}, title), children);

// The first panel of a view, whose heading shares its line with Clear.
export const inputPanel = (title, cleared, ...children) =>
  h("section", { class: "panel" }, h("div", { class: "heading" }, h("h2", {}, title), button("Clear", () => change(cleared))), children);

export const note = (...children) => h("p", { class: "note" }, children);

export const toolbar = (...children) => h("div", { class: "toolbar" }, children);

export const button = (label, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, label);

// Each option is [value, label], and then any more properties.
export const buttons = (name, options, pressed, choose) =>
  h("div", { class: "switch", role: "group", "aria-label": name }, options.map(([value, label, more]) =>
    button(label, () => choose(value), { "data-key": label, "aria-pressed": [pressed].flat().includes(value), ...more })));

export const sizeSwitch = (size, choose) => buttons("Hand size", [["5", "Five cards"], ["7", "Seven cards"]], size, choose);

export const gameMenu = (name, choose, ...options) =>
  h("select", { "aria-label": "Game", value: name, onchange: ({ target }) => choose(target.value) }, options);

export const gameOption = (game) => h("option", { "data-key": game.name, value: game.name }, game.title);

// A box or a slider that counts as it is edited. `changes` says what its value does to the address.
export const field = (tag, key, value, changes, more = {}) =>
  h(tag, {
    "data-key": key,
    value,
    autocomplete: "off",
    oninput: ({ target }) => change(changes(target.value), key),
    onchange: finishEditing,
    onblur: leaveControl,
    ...more,
  });
