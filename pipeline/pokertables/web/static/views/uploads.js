// The part of My hands that takes history files, and says what became of them.
import { state } from "../address.js";
import { askAgain, request, waitFor } from "../answers.js";
import { table } from "../charts.js";
import { button, note, panel, toolbar } from "../controls.js";
import { h, redraw } from "../dom.js";
import { count, counted } from "../numbers.js";

const WHERE_SITES_KEEP_THEM = {
  PokerStars: [
    "Turn on Settings › Playing History › Hand History › Save My Hand History, in English. That screen names the folder, which is usually ",
    h("code", {}, "%LOCALAPPDATA%\\PokerStars\\HandHistory"), " on Windows and ",
    h("code", {}, "~/Library/Application Support/PokerStars/HandHistory"), " on a Mac.",
  ],
  GGPoker: "It saves none on your computer. Open PokerCraft, choose your sessions, and download their hand histories. Drop the zip here as it is.",
};

let limits; // The server's, once it has said them.
let running = 0;
let outcome; // Of the latest upload: the server's reply, or an error.
let queue = Promise.resolve();

const gibibytes = (bytes) => `${count(bytes / 2 ** 30)} GiB`;

// Each is [name, File]. One body holds them all: a line that lists them, and then their bytes.
async function send(files) {
  if (!files.length) throw new Error("There is no file in that.");
  const listing = JSON.stringify(files.map(([name, file]) => [name, file.size]));
  const body = new Blob([listing, "\n", ...files.map(([, file]) => file)]);
  if (limits && (body.size > limits.mostBytes || files.length > limits.mostFiles)) {
    throw new Error(`One upload takes at most ${gibibytes(limits.mostBytes)} and ${count(limits.mostFiles)} files. ` +
      "Zip them, or use the command pokertables load, which has no such limit.");
  }
  return request("played/upload", { method: "POST", body });
}

// `files` may be still to come. Uploads take their turns.
function upload(files) {
  running++;
  redraw();
  queue = queue.then(() => files).then(send).catch((error) => ({ error })).then((reply) => {
    outcome = reply;
    running--;
    askAgain((answer) => answer.address?.startsWith("played/"));
  });
}

// The files in a dropped file or folder.
async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))]];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const some = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!some.length) return found;
    found.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}

const named = (file) => [file.webkitRelativePath || file.name, file];

function dropped(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? filesIn(entry) : [named(item.getAsFile())];
}

// The whole view takes a drop, since one that missed would open the file in place of the page.
for (const kind of ["dragover", "dragleave", "drop"]) {
  addEventListener(kind, (event) => {
    if (state.get("view") !== "hands" || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", kind === "dragover");
    if (kind !== "drop") return;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    upload(Promise.all(items.map(dropped)).then((found) => found.flat()));
  });
}

function chooser(label, id, more) {
  const onchange = ({ target }) => {
    if (target.files.length) upload([...target.files].map(named));
    target.value = ""; // So that a file which has grown can be chosen again.
  };
  return [button(label, () => document.getElementById(id).click()), h("input", { id, type: "file", hidden: true, onchange, ...more })];
}

function told({ value, remarks, error }) {
  if (error) return h("p", { class: "failed" }, `⚠ ${error.message}`);
  const others = [
    value.AlreadyLoaded && `${count(value.AlreadyLoaded)} had been loaded before.`,
    value.Problems && `Set aside ${counted(value.Problems, "hand")}.`,
    value.FilesPassedOver && `Passed over ${counted(value.FilesPassedOver, "file")} with no hands.`,
  ];
  return [
    h("p", {}, h("b", {}, `Loaded ${counted(value.Loaded, "new hand")} from ${counted(value.FilesRead, "file")}. `), others.filter(Boolean).join(" ")),
    remarks.map((remark) => h("p", { class: "failed" }, remark)),
  ];
}

const problemList = ({ problems, problemCount }) =>
  h("details", {}, h("summary", {}, `${counted(problemCount, "hand")} set aside, and in no figure`),
    table(problems, [
      ["Where", (row) => `${row.File}, line ${count(row.Line)}`, "wraps"],
      ["Why", (row) => row.Problem, "wraps"],
    ]),
    problems.length < problemCount && note(`These are the last ${problems.length}. The table PlayedProblems has them all.`));

export function uploadPanel(overview) {
  limits = overview ?? limits;
  if (running) waitFor("Loading your hands");
  const isEmpty = overview?.hands === 0;
  return panel(overview?.hands ? `${counted(overview.hands, "hand")} loaded` : "Load your hand histories",
    h("div", { class: isEmpty ? "drop large" : "drop" },
      h("span", {}, "Drop history files, a folder or a zip here"),
      toolbar(chooser("Choose files", "files", { multiple: true }), chooser("Choose a folder", "folder", { webkitdirectory: true }))),
    h("div", { class: "outcome", role: "status" }, !running && outcome && told(outcome)),
    overview?.problemCount > 0 && problemList(overview),
    limits && note(`Your hands stay on this computer. One upload takes up to ${gibibytes(limits.mostBytes)}.`));
}

export const whereFilesAre = () =>
  panel("Where each site keeps its files",
    Object.entries(WHERE_SITES_KEEP_THEM).map(([site, advice]) => [h("h3", {}, site), h("p", {}, advice)]));
