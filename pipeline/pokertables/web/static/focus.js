// The keyboard's focus is never lost, and never hidden behind the seats or the notices.
const MARGIN = 6;
const [main, notices] = ["main", "#notices"].map((selector) => document.querySelector(selector));

let visited = []; // What has had the focus, the latest last.

const isUsable = (element) => element.isConnected && !element.disabled && element.getClientRects().length > 0;

// After a drawing: if it removed, hid or disabled what was focused, the one before takes its place.
export function keepFocus(focused) {
  if (isUsable(focused)) return;
  (visited.findLast(isUsable) ?? main.querySelector('[tabindex="0"]') ?? main.querySelector("button"))?.focus({ preventScroll: true });
}

function noticesOver({ left, right }) {
  const boxes = [...notices.children].map((notice) => notice.getBoundingClientRect());
  return Math.min(innerHeight, ...boxes.filter((box) => box.left < right && left < box.right).map((box) => box.top));
}

function seatsOver(element) {
  const seats = element.closest(".panel")?.querySelector(".seats");
  const isBelow = seats?.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING;
  return isBelow && getComputedStyle(seats).position === "sticky" ? seats.offsetHeight : 0;
}

function uncover(element) {
  const box = element.getBoundingClientRect();
  const [above, below] = [seatsOver(element) + MARGIN - box.top, box.bottom + MARGIN - noticesOver(box)];
  if (above > 0 || below > 0) scrollBy(0, above > 0 ? -above : Math.min(below, -above));
}

main.addEventListener("focusin", ({ target }) => {
  visited = [...visited.filter((element) => element.isConnected && element !== target), target];
  if (target.matches(":focus-visible")) uncover(target);
});

// A notice may appear over what is focused. The page is left alone if that was scrolled away.
new ResizeObserver(() => {
  document.body.style.paddingBottom = `${notices.offsetHeight}px`;
  const focused = main.querySelector(":focus-visible");
  const box = focused?.getBoundingClientRect();
  if (focused && box.top < innerHeight && box.bottom > noticesOver(box)) uncover(focused);
}).observe(notices);
