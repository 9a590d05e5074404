// Figures, rounded as the command line rounds them: files/rounding.py is the twin.

export const count = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 }).format;

export const counted = (number, one, many = `${one}s`) => `${count(number)} ${count(number) === "1" ? one : many}`;

// With a true minus sign, and no sign on what rounds to nothing.
export const signed = (number, decimals = 0) =>
  number.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals, signDisplay: "exceptZero" }).replace("-", "−");

// Half rounds up. Decimals are added to show three digits of a rare event, and to stay short of 100%.
export function percent(share, leastDecimals = 2) {
  const size = 100 * share;
  const needsMore = (scale) => (size > 0 && size * scale < 100) || (size < 100 && size * scale + 0.5 >= 100 * scale);
  let decimals = leastDecimals;
  while (decimals < 12 && needsMore(10 ** decimals)) decimals++;
  const scale = 10 ** decimals;
  const [fewest, most] = [size > 0 ? 1 : 0, size < 100 ? 100 * scale - 1 : Infinity];
  const units = Math.min(Math.max(Math.floor(size * scale + 0.5), fewest), most);
  return `${(units / scale).toFixed(decimals)}%`;
}

// Two decimals, and more to show three digits.
export function rounded(number) {
  const size = Math.abs(number);
  let decimals = 2;
  while (decimals < 12 && size > 0 && size * 10 ** decimals < 100) decimals++;
  const units = Math.max(Math.floor(size * 10 ** decimals + 0.5), size > 0 ? 1 : 0);
  return (number < 0 ? "−" : "") + (units / 10 ** decimals).toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export const finePercent = (share) => percent(share, 4);

// For a cell of a grid. Here too, only what is certain reads 0 or 100.
export function wholePercent(share) {
  if (share > 0 && share < 0.005) return "<1";
  return share < 1 && share >= 0.995 ? ">99" : String(Math.round(100 * share));
}
