// The part of My hands that takes history files, and says what became of them.
import { state } from "../../address.js";
import { askAgain, request, waitFor } from "../../answers.js";
import { table } from "../../charts.js";
import { button, note, panel, toolbar } from "../../controls.js";
import { h, redraw } from "../../dom.js";
import { count, counted } from "../../numbers.js";

const FILES_AT_A_TIME = 16;
const MOST_NAMED = 10;

let limits; // The server's, once it has said them.

// Those of this visit, oldest first. Each has its `id` and `title`, and in the end the server's
// `reply` or an `error`. Those that were under way at a reload are awaited again.
let uploads = JSON.parse(sessionStorage.uploads ?? "[]");

const isRunning = (upload) => !upload.reply && !upload.error;
const gibibytes = (bytes) => `${count(bytes / 2 ** 30)} GiB`;

// Firefox fails a request as the page is left, so one that may pass is remembered too.
function remember() {
  sessionStorage.uploads = JSON.stringify(uploads.filter((upload) => isRunning(upload) || upload.error?.mayPass), ["id", "title"]);
  redraw();
}

async function follow(upload) {
  upload.error = undefined;
  remember();
  Object.assign(upload, await send(upload).then((reply) => ({ reply }), (error) => ({ error })));
  remember();
  askAgain((answer) => answer.address?.startsWith("played/"));
}

// `sources` may be still to come. Each is [name, a function that opens the file as it is now].
function upload(names, sources) {
  const title = names.length > 3 ? `${names[0]} and ${count(names.length - 1)} more` : names.join(", ");
  uploads.push({ id: crypto.randomUUID(), title, sources });
  follow(uploads.at(-1));
}

// A browser refuses a file that has changed since it was opened, as a table's history does at each
// hand. So each is copied first, and one that cannot be costs only itself.
async function copyOf(open, tries = 3) {
  try {
    return new Blob([await (await open()).arrayBuffer()]);
  } catch {
    return tries > 1 && copyOf(open, tries - 1);
  }
}

// One body holds all the files: a line that lists them, and then their bytes.
async function send(upload) {
  if (!upload.sources) return request(`played/upload?id=${upload.id}`); // It was sent before a reload.
  const sources = await upload.sources;
  if (!sources.length) throw new Error("There is no file in that.");
  const sizes = await Promise.all(sources.map(([, open]) => open().then((file) => file.size, () => 0)));
  if (limits && (sizes.reduce((sum, size) => sum + size) > limits.mostBytes || sources.length > limits.mostFiles)) {
    throw new Error(`One upload takes at most ${gibibytes(limits.mostBytes)} and ${count(limits.mostFiles)} files. ` +
      "Zip them, or use the command pokertables load, which has no such limit.");
  }
  const files = [];
  for (let start = 0; start < sources.length; start += FILES_AT_A_TIME) {
    files.push(...(await Promise.all(sources.slice(start, start + FILES_AT_A_TIME).map(async ([name, open]) => [name, await copyOf(open)]))));
  }
  upload.unread = files.filter(([, copy]) => !copy).map(([name]) => name);
  const copied = files.filter(([, copy]) => copy);
  if (!copied.length) throw new Error("Nothing was loaded.");
  const listing = JSON.stringify(copied.map(([name, copy]) => [name, copy.size]));
  return request(`played/upload?id=${upload.id}`, { method: "POST", body: new Blob([listing, "\n", ...copied.map(([, copy]) => copy)]) });
}

uploads.forEach(follow);
addEventListener("retry", () => uploads.filter((upload) => upload.error?.mayPass).forEach(follow));

// The files in a dropped file or folder. A folder that cannot be listed stands among them, as unread.
async function sourcesIn(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) return [[name, () => new Promise((done, fail) => entry.file(done, fail))]];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const some = await new Promise((done) => reader.readEntries(done, () => done(undefined)));
    if (!some) return [...found, [name, () => Promise.reject()]];
    if (!some.length) return found;
    found.push(...(await Promise.all(some.map(sourcesIn))).flat());
  }
}

const sourceOf = (file) => [file.webkitRelativePath || file.name, async () => file];

function dropped(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? sourcesIn(entry) : [sourceOf(item.getAsFile())];
}

// The whole view takes a drop, since one that missed would open the file in place of the page.
for (const kind of ["dragover", "dragleave", "drop"]) {
  addEventListener(kind, (event) => {
    if (state.get("view") !== "hands" || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", kind === "dragover");
    if (kind !== "drop") return;
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    upload(items.map((item) => item.getAsFile().name), Promise.all(items.map(dropped)).then((found) => found.flat()));
  });
}

function chooser(label, id, more) {
  const onchange = ({ target }) => {
    const sources = [...target.files].map(sourceOf);
    if (sources.length) upload([...new Set(sources.map(([name]) => name.split("/")[0]))], sources);
    target.value = ""; // So that a file which has grown can be chosen again.
  };
  return [button(label, () => document.getElementById(id).click()), h("input", { id, type: "file", hidden: true, onchange, ...more })];
}

function loaded({ Loaded, FilesRead, AlreadyLoaded, Problems, FilesPassedOver, Summaries }) {
  const others = [
    Summaries && `Loaded ${counted(Summaries, "tournament summary", "tournament summaries")}.`,
    AlreadyLoaded && `Skipped ${counted(AlreadyLoaded, "repeat")}: a hand counts once.`,
    Problems && `Set aside ${counted(Problems, "hand")}.`,
    FilesPassedOver && `Passed over ${counted(FilesPassedOver, "file")} with no hands.`,
  ];
  return [h("b", {}, `Loaded ${counted(Loaded, "new hand")} from ${counted(FilesRead, "file")}. `), others.filter(Boolean).join(" ")];
}

function report({ id, title, reply, error, unread = [] }) {
  const named = unread.slice(0, MOST_NAMED).join(", ") + (unread.length > MOST_NAMED ? ` and ${count(unread.length - MOST_NAMED)} more` : "");
  const remarks = [...(reply?.remarks ?? []), named && `Left out ${named}: still being written, or not readable. Drop again to load what is missing.`];
  return h("div", { "data-key": id },
    h("p", { class: error && "failed" }, h("small", {}, title), error ? `⚠ ${error.message}` : reply ? loaded(reply.value) : "Loading…"),
    remarks.filter(Boolean).map((remark) => h("p", { class: "failed" }, remark)));
}

function clearReports() {
  uploads = uploads.filter(isRunning);
  remember();
}

const problemList = ({ problems, problemCount }) =>
  h("details", {}, h("summary", {}, `${counted(problemCount, "hand")} set aside, and in no figure`),
    table(problems, [
      ["Where", (row) => `${row.File}, line ${count(row.Line)}`, "wraps"],
      ["Why", (row) => row.Problem, "wraps"],
    ]),
    problems.length < problemCount && note(`These are the last ${problems.length}. The table PlayedProblems has them all.`));

export function uploadPanel(overview, ...more) {
  limits = overview ?? limits;
  const unsent = uploads.find((upload) => upload.error?.mayPass);
  if (uploads.some(isRunning)) waitFor("Loading your hands");
  if (unsent) waitFor("Sending your hands", unsent.error);
  const isEmpty = overview?.isEmpty;
  return panel(overview?.hands ? `${counted(overview.hands, "hand")} loaded` : "Load your hand histories",
    h("div", { class: isEmpty ? "drop large" : "drop" },
      h("span", {}, "Drop history files, a folder or a zip here"),
      toolbar(chooser("Choose files", "files", { multiple: true }), chooser("Choose a folder", "folder", { webkitdirectory: true }))),
    h("div", { class: "outcome", role: "status" }, uploads.map(report), !uploads.every(isRunning) && button("Clear the reports", clearReports)),
    overview?.problemCount > 0 && problemList(overview),
    more,
    limits && note(`Your hands stay on this computer. One upload takes up to ${gibibytes(limits.mostBytes)}.`));
}
