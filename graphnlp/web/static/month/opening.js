// Opening an export: sending it, confirming its columns, and waiting while it is classified.

import { byId, element, reportingTo, whileBusy } from "../dom.js";
import { currentGraph, settings } from "../graph.js";
import { recall, remember } from "../memory.js";
import { call } from "../server.js";
import { go, onEntering } from "../views.js";
import { number, plural } from "../wording.js";
import { ask, file, hold } from "./file.js";
import { forgetList } from "./list.js";
import { chosenRoles, showRoles } from "./roles.js";

const POLL_MS = 300;

const megabytes = (bytes) => `${number(Math.ceil(bytes / 1e6))} MB`;

let sending = false;

export async function resumeFile() {
  byId("limits").textContent =
    `Excel, CSV or another table, up to ${megabytes(settings.bytes)} and ${number(settings.comments)} answers. ` +
    "It is held in memory, and not saved.";
  const key = recall("file");
  if (!key) return;
  hold({ key });
  try {
    hold(await ask(""));
  } catch (error) {
    hold(null);
    if (error.status !== 404) remember("file", key); // the server may still hold it, for the next reload
    throw error;
  }
}

async function close() {
  const closing = file && ask("/close", {}).catch(() => {}); // a server that has stopped holds nothing
  hold(null);
  go("start");
  await closing;
}

const open = (chosen, sheet) => reportingTo(byId("unopened"), async () => {
  if (sending || !chosen) return;
  if (!settings) await currentGraph();
  await close();
  byId("sheets").hidden = true;
  if (chosen.size > settings.bytes) {
    throw new Error(`This file is ${megabytes(chosen.size)}, and the limit is ${megabytes(settings.bytes)}. Split it up.`);
  }
  sending = true;
  byId("opening").textContent = `Opening ${chosen.name}…`;
  try {
    hold(await call(`/months?${new URLSearchParams({ name: chosen.name, ...(sheet && { sheet }) })}`, chosen));
    go("columns");
  } catch (error) {
    if (!error.sheets) throw error;
    offerSheets(chosen, error.sheets);
  } finally {
    sending = false;
    byId("opening").textContent = "";
  }
});

function offerSheets(chosen, sheets) {
  byId("sheet").replaceChildren(...sheets.map((value) => element("option", { value }, value)));
  byId("sheets").onsubmit = (event) => open(chosen, byId("sheet").value)(event);
  byId("sheets").hidden = false;
  byId("sheet").focus();
}

async function showProgress() {
  const [bar, words] = byId("working").children;
  bar.removeAttribute("value");
  words.textContent = "";
  byId("working").hidden = false;
  while (!byId("working").hidden) {
    const [done, total] = (await ask("").catch(() => null))?.progress ?? [];
    if (done && total) {
      bar.value = done / total;
      words.textContent = `${number(done)} of ${plural(total, "answer")}`;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function classify() {
  const { key } = file;
  showProgress();
  try {
    const classified = await ask("/classify", { roles: chosenRoles() });
    if (file?.key !== key) return;
    hold(classified);
    forgetList();
    go("read");
  } finally {
    byId("working").hidden = true;
  }
}

onEntering("columns", () => {
  byId("found").textContent = `${file.name} has ${plural(file.rows, "row")}.`;
  byId("waiting").textContent = file.waiting
    ? `This file was classified before. The graph will learn from its ${plural(file.waiting, "corrected row")}.`
    : "";
  byId("unclassified").textContent = "";
  showRoles(file);
  byId("confirm").focus();
});

byId("choose").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  await open(target.files[0])();
  target.value = ""; // so that the same file can be chosen again
};
byId("columns").onsubmit = reportingTo(byId("unclassified"), () => whileBusy(byId("confirm"), "Classifying…", classify));
byId("cancel").onclick = byId("close").onclick = close;

// A file may be dropped anywhere, since a near miss would make the browser leave the page.
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
ondragover = (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
};
ondragleave = () => document.body.classList.remove("dragging");
ondrop = (event) => {
  document.body.classList.remove("dragging");
  if (carriesFiles(event)) open(event.dataTransfer.files[0])(event);
};
