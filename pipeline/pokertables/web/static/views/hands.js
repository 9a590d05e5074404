// My hands: the filters, and under them one part of a player's study at a time.
import { change, oneOf, state } from "../address.js";
import { ask } from "../answers.js";
import { buttons, note } from "../controls.js";
import { directions, files, unloadReport } from "./hands/files.js";
import { chosen, filterPanel, noMatch } from "./hands/filters.js";
import { list, WHOLE_LIST } from "./hands/list.js";
import { luck } from "./hands/luck.js";
import { replayer } from "./hands/replayer.js";
import { results, sessions, tournaments } from "./hands/results.js";
import { statistics } from "./hands/statistics.js";
import { uploadPanel } from "./hands/uploads.js";

export const title = "My hands";

// Each has its title, what draws it, and whether it shows the hands of one game.
const PARTS = {
  results: ["Results", results, true],
  sessions: ["Sessions", sessions, true],
  statistics: ["Statistics", statistics, true],
  hands: ["Hands", list, true],
  tournaments: ["Tournaments", tournaments],
  luck: ["Luck", luck, true],
  files: ["Files", files],
};

function withoutHands({ player, site }, { hands }) {
  if (!hands) return note("No hands are loaded.");
  if (site) return noMatch();
  return note(player ? `Nobody in these hands is called “${player}”, or several names are that close. Choose from the list.` : "These hands have no hero. Name a player.");
}

export function show(choices) {
  const part = oneOf("part", Object.keys(PARTS), "results", "part of My hands");
  const { last: overview } = ask("played/overview", {}, { about: "your hands" });
  const uploads = uploadPanel(overview, unloadReport(), overview && directions(overview.isEmpty));
  if (!overview || overview.isEmpty) return { controls: uploads };

  const choice = chosen(overview);
  const [subject, draw, needsGame] = PARTS[part];
  // Even behind the replayer, so that Back finds the list as it was.
  const drawn = choice.filters.game || !needsGame
    ? draw(choice.filters, choices)
    : { results: choice.isKnown && withoutHands(choice.filters, overview) };
  if (state.get("hand")) return replayer(state.get("hand"), choice.filters.player, choices);

  const parts = Object.entries(PARTS).map(([name, [label]]) => [name, label]);
  return {
    subject,
    controls: [uploads, filterPanel(overview, choice, choices)],
    results: [buttons("Part", parts, part, (to) => change({ ...WHOLE_LIST, part: to })), drawn.results],
    gist: drawn.gist,
  };
}
