// Building elements. Text only ever becomes text nodes, so nothing from the address is markup.

export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// Redraws a container. Controls are known by data-key, so the keyboard keeps its place; from one
// that is gone, it moves to the deck or the grid.
export function fill(container, ...children) {
  const focused = container.contains(document.activeElement) && document.activeElement.dataset.key;
  container.replaceChildren(...nodes(children));
  if (!focused) return;
  const next = container.querySelector(`[data-key="${CSS.escape(focused)}"]`) ?? document.querySelector('[tabindex="0"]');
  next?.focus({ preventScroll: true });
}

export const panel = (title, ...children) =>
  h("section", { class: "panel" }, h("h2", {}, title), children);

export const note = (...children) => h("p", { class: "note" }, children);

export const button = (label, onclick, more = {}) =>
  h("button", { type: "button", "data-key": label, onclick, ...more }, label);

export const sizeSwitch = (size, choose) =>
  h("div", { class: "switch", role: "group", "aria-label": "Hand size" },
    [["5", "Five cards"], ["7", "Seven cards"]].map(([value, label]) =>
      button(label, () => choose(value), { "aria-pressed": size === value })));

// One stop for Tab, and arrow keys within. A disabled cell can be reached, so that it is read out.
export function arrowGrid(grid, label) {
  const cells = [...grid.children];
  const stop = cells.find((cell) => cell.dataset.key === document.activeElement?.dataset.key);
  const settle = (at) => cells.forEach((cell) => (cell.tabIndex = cell === at ? 0 : -1));
  settle(stop ?? cells[0]);
  grid.setAttribute("role", "group");
  grid.setAttribute("aria-label", `${label}; use the arrow keys`);
  grid.addEventListener("focusin", (event) => settle(event.target));
  grid.addEventListener("keydown", (event) => {
    const column = cells.filter((cell) => cell.offsetLeft === event.target.offsetLeft);
    const move = { ArrowLeft: [cells, -1], ArrowRight: [cells, 1], ArrowUp: [column, -1], ArrowDown: [column, 1] }[event.key];
    if (!move) return;
    event.preventDefault();
    const [line, step] = move;
    line[line.indexOf(event.target) + step]?.focus();
  });
  return grid;
}
