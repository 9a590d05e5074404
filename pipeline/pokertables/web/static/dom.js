// Describing elements, and bringing the page into line with a description. Text only ever becomes
// text nodes, so nothing from the address or a hand history is markup.

export const h = (tag, properties = {}, ...children) => ({ tag, properties, children });

export const redraw = () => dispatchEvent(new Event("redraw"));

// An element stays while its place, tag and data-key do, so a control keeps its focus, its caret and
// its open menu. A child that is false holds its place.
export function fill(container, ...children) {
  const wanted = children.flat(Infinity).map((child) => (child?.tag ? child : String(child === 0 ? 0 : child || "")));
  const present = [...container.childNodes];
  present.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((child, place) => {
    const node = fits(present[place], child) ? present[place] : child.tag ? created(child.tag, container) : new Text();
    if (child.tag) update(node, child);
    else if (node.data !== child) node.data = child;
    if (!present[place]) container.append(node);
    else if (present[place] !== node) present[place].replaceWith(node);
  });
}

const created = (tag, container) =>
  document.createElementNS(tag === "svg" ? "http://www.w3.org/2000/svg" : container.namespaceURI, tag);

const fits = (node, child) =>
  child.tag ? node?.localName === child.tag && node.described["data-key"] === child.properties["data-key"] : node instanceof Text;

function update(element, { properties: { value, keepsChildren, ...properties }, children }) {
  const before = element.described ?? {};
  element.described = properties;
  for (const name in { ...before, ...properties }) {
    if (properties[name] !== before[name]) set(element, name, properties[name]);
  }
  if (!keepsChildren) fill(element, children);
  if (value !== undefined && element.value !== String(value)) element.value = value;
}

function set(element, name, value) {
  const isShown = name.startsWith("aria-") ? value !== undefined : value || value === 0;
  if (name.startsWith("on")) element[name] = value;
  else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
  else if (isShown) element.setAttribute(name, value);
  else element.removeAttribute(name);
}
