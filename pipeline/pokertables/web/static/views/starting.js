// Starting hands: Hold'em's 13 × 13 grid as a heat map of equity, or Omaha's list.
import { change, oneOf } from "../address.js";
import { ask, figures } from "../answers.js";
import { chances, fact, facts } from "../charts.js";
import { button, buttons, note, panel, toolbar } from "../controls.js";
import { h } from "../dom.js";
import { equityCell, heatLegend, readGrid } from "../grids.js";
import { percent } from "../numbers.js";
import { omahaHands } from "./omaha.js";

export const title = "Starting hands";

// The first hand that is picked stays, and the next is its opponent. The grid answers a click
// though its figures have not come, so it is drawn from the address, and dimmed until they have.
function grid(classes, { value, last }, picked, against) {
  const cells = classes.map((name) => {
    const equity = last?.equities[name];
    const contest = picked ? `${picked} against ${name}` : name;
    return {
      key: name,
      ...equityCell(equity),
      says: value ? `${contest}: ${percent(equity)}` : contest,
      marks: name === against ? "against" : "",
      "aria-pressed": name === picked,
      onclick: () => change(picked ? { against: name } : { class: name, against: "" }),
    };
  });
  return h("div", { class: last && !value && "stale" }, readGrid("Starting hands", "classes", cells, "Choose a hand for its exact figure."));
}

const pickedPanel = ({ equities, againstRandom, odds }, picked, against) =>
  panel(picked,
    facts(
      fact("Equity against a random hand", percent(againstRandom)),
      against && fact(`Equity against ${against}`, percent(equities[against]))),
    h("h3", {}, "What it becomes by the river"),
    chances(odds));

const invitation = () =>
  panel("Pick a hand",
    h("p", {}, "Pick a hand in the grid to see it against every other, and what it becomes by the river. Then pick its opponent."),
    note("Equity is the share of the pot that a hand wins over every possible board, with a tie as half. " +
      "Pairs lie on the diagonal, suited hands (s) above it, and offsuit hands (o) below."));

export function show({ classes, boardGames }) {
  const games = boardGames.filter((each) => !each.isSplit);
  const name = oneOf("game", games.map((each) => each.name), games[0].name, "ranking for the game");
  const game = games.find((each) => each.name === name);
  const gameSwitch = buttons("Game", games.map((each) => [each.name, each.title]), name, (to) => change({ game: to }));
  return game.isOmaha ? omahaHands(game, gameSwitch) : holdemHands(classes, gameSwitch);
}

function holdemHands(classes, gameSwitch) {
  const picked = oneOf("class", classes, "", "class of hole cards");
  const against = picked && oneOf("against", classes, "", "class of hole cards");
  const answer = ask("starting-hands", { class: picked }, { about: "the equity of every starting hand against every other" });
  const gist = (value) => `${picked} against ${against || "a random hand"}: ${percent(against ? value.equities[against] : value.againstRandom)}`;
  return {
    subject: [picked, against].filter(Boolean).join(" v "),
    controls: panel(picked ? `Equity (%) of ${picked} against each hand` : "Equity (%) against a random hand",
      toolbar(
        gameSwitch,
        button("Show all hands", () => change({ class: "", against: "" }), { disabled: !picked }),
        against && against !== picked && button(`Switch to ${against}`, () => change({ class: against, against: picked }))),
      grid(classes, answer, picked, against),
      heatLegend()),
    results: picked ? figures("picked", answer, (value) => pickedPanel(value, picked, against)) : invitation(),
    gist: picked && figures("picked", answer, gist, "span"),
  };
}
