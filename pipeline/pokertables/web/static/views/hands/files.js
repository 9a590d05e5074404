// The files whose hands are loaded, how to unload one, and where each site keeps its own.
import { state } from "../../address.js";
import { ask, askAgain, figures, request, waitFor } from "../../answers.js";
import { table } from "../../charts.js";
import { button, field, note, panel, toolbar } from "../../controls.js";
import { h, redraw } from "../../dom.js";
import { count, counted } from "../../numbers.js";
import { moreButton, rowsWanted } from "./words.js";

// As in docs/played.md. What stands between backticks is a path.
const SITES = {
  PokerStars: "Turn on Settings › Playing History › Hand History › Save My Hand History, in English. That screen names the folder, which is usually `%LOCALAPPDATA%\\PokerStars\\HandHistory` on Windows and `~/Library/Application Support/PokerStars/HandHistory` on a Mac.",
  GGPoker: "It saves none on your computer. Open PokerCraft, choose your sessions or tournaments, and download their hand histories and summaries. Drop the zip here as it is.",
  CoinPoker: "Export your hands from the client's hand history, and drop the text files.†",
  Winamax: "`%APPDATA%\\winamax\\documents\\accounts\\NAME\\history` on Windows, or `Documents\\Winamax Poker\\accounts\\NAME\\history` for an older client. `~/Library/Application Support/winamax/documents/accounts/NAME/history` on a Mac.† Tournament summaries are in the same folder.",
  "WPN (ACR, Black Chip)": "Turn on saving in the client's hand history settings.† `C:\\AmericasCardroom\\handHistory\\NAME` on Windows; a newer client may use another folder, which its settings show.†",
  "888 Poker": "In Settings, under Game Settings, turn on Keep my hand history.† `Documents\\888poker\\HandHistory\\NAME` on Windows.",
  "Ignition, Bovada, Bodog": "Download them from the client's hand history, a day or more after play.† They go to `%USERPROFILE%\\Ignition Casino Poker\\Hand History`, or `Bovada Poker` in place of the first name.†",
  "iPoker (bet365, Red Star and others)": "`%LOCALAPPDATA%\\SITE\\data\\NAME\\History\\Data\\Tables` on Windows, and `Tournaments` beside it.†",
  PokerNow: "In the game, open the log and download it in full, as CSV. Its JSON export is not read.†",
  "PHH, OHH": "Open standards, which other programs and data sets write: `.phh`, `.phhs` and `.ohh`.",
};

export const directions = (isOpen) =>
  h("details", { class: "directions", open: isOpen }, h("summary", {}, "Where each site keeps its files"),
    Object.entries(SITES).map(([site, advice]) =>
      [h("h3", {}, site), h("p", {}, advice.split("`").map((text, place) => (place % 2 ? h("code", {}, text) : text)))]),
    note("† Not confirmed."));

let doubted; // The file that we have asked about.
let unloading; // Its `file`, and in the end the server's `value` or an `error`.

function doubt(file) {
  doubted = file;
  redraw();
  if (file) queueMicrotask(() => document.querySelector("[data-key=keep]").focus());
}

async function unload(file) {
  const started = (unloading = { file });
  doubt();
  Object.assign(started, await request(`played/unload?${new URLSearchParams({ file })}`, { method: "POST" }).catch((error) => ({ error })));
  askAgain((answer) => answer.address?.startsWith("played/"));
  scrollTo(0, 0); // The report is there, since it outlasts the last file.
}

export function unloadReport() {
  const { file, value, error } = unloading ?? {};
  if (file && !value && !error) waitFor("Unloading");
  return h("div", { class: "unloaded", role: "status" }, (value || error) &&
    h("p", { class: error && "failed" }, h("small", {}, file),
      error ? `⚠ ${error.message}` : [h("b", {}, `Unloaded ${counted(value.Unloaded, "hand")}. `), "To put them back, load ", h("code", {}, value.SavedIn), "."]));
}

function keepOnEscape({ key }) {
  if (key === "Escape") doubt();
}

const question = ({ File, Hands }) =>
  h("div", { class: "question", role: "alertdialog", "aria-label": `Unload ${File}?`, onkeydown: keepOnEscape },
    h("p", {}, `Unload this file? Its ${counted(Hands, "hand")} will leave every figure, but for any that another file has too. A copy of them is kept.`),
    toolbar(button("Keep it", () => doubt(), { "data-key": "keep" }), button("Yes, unload it", () => unload(File))));

function listing(all) {
  const found = all.filter((row) => row.File.toLowerCase().includes((state.get("name") ?? "").toLowerCase()));
  const rows = found.slice(0, rowsWanted());
  return panel(`${counted(all.length, "file")} loaded`,
    field("input", "name", state.get("name") ?? "", (name) => ({ name }), { type: "search", placeholder: "Find a file", "aria-label": "Find a file" }),
    table(rows, [
      ["File", (row) => [row.File, row.File === doubted && question(row)], "named path"],
      ["Hands", (row) => count(row.Hands), "number"],
      ["Summaries", (row) => count(row.Summaries), "number wide"],
      ["Set aside", (row) => count(row.Problems), "number wide"],
      ["", (row) => button("Unload", () => doubt(row.File), { "aria-label": `Unload ${row.File}` }), "number"],
    ], (row) => ({ "data-key": row.File })),
    rows.length < found.length && moreButton(),
    note("A hand that came from several files counts in each. The filters do not apply here."));
}

export const files = () => ({ results: figures("files", ask("played/files", {}, { about: "the files" }), listing) });
