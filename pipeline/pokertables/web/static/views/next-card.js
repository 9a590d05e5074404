// The part of Odds that maps my equity after each card that can come next.
import { laidOut, rankAndPip, spoken } from "../cards.js";
import { note, panel } from "../controls.js";
import { h } from "../dom.js";
import { readGrid } from "../grids.js";
import { percent } from "../numbers.js";

const counted = (mark, text) => h("span", {}, h("span", { class: `key ${mark}` }), text);

// A last card between known hands wins or shares the pot. Any other can only put me ahead.
export function nextCardPanel(rows, deck, isDeciding, game) {
  const wins = rows.filter((row) => (isDeciding ? row.Equity === 1 : row.IsAhead));
  const shares = rows.filter((row) => isDeciding && row.Equity > 0 && row.Equity < 1);
  const cells = laidOut(deck).map(({ name }) => {
    const row = rows.find((each) => each.Card === name);
    const [mark, meaning] = wins.includes(row) ? ["wins", isDeciding ? ", wins" : ", ahead"] : shares.includes(row) ? ["ties", ", shares the pot"] : ["", ""];
    return {
      key: name,
      name: rankAndPip(name).join(""),
      equity: row?.Equity,
      marks: row ? mark : "out",
      says: `${spoken(name)}: ${row ? percent(row.Equity) + meaning : "cannot come"}`,
    };
  });
  const [one, many] = !isDeciding ? ["leaves me ahead", "leave me ahead"] : game.isSplit ? ["scoops", "scoop"] : ["wins", "win"];
  return panel("My equity (%) after the next card",
    h("p", { class: "verdict" },
      counted("wins", `${wins.length} of ${rows.length} cards ${wins.length === 1 ? one : many}`),
      shares.length > 0 && counted("ties", `${shares.length} ${shares.length === 1 ? "shares" : "share"} the pot`)),
    readGrid("The next card", "next", cells, "Choose a card for its full figure."),
    !isDeciding && note("Ahead is with more equity than any opponent.", rows[0].IsSampled && " These figures are sampled."));
}
