// The list of comments, a page at a time, with one of them selected.
//
// As in a filtered spreadsheet, a corrected row keeps its place until the filters are changed.

import { byId, element, reportingTo } from "../dom.js";
import { recall, remember } from "../memory.js";
import { number } from "../wording.js";
import { ask } from "./file.js";
import { chosenQuery, EVERYTHING, setQuery, showCounts } from "./filters.js";
import { cellsOf } from "./rows.js";

const PAGE = 50;
const TYPING_MS = 200;
const SLOW_MS = 400;

const body = byId("comments").tBodies[0];

let comments = null; // the numbers of all that were found
let place = 0; // of the selected one among them
let shown = { start: 0, entries: [] };
let query;
let finding; // the last request of each kind, so that a slow answer cannot replace a newer one
let reading;
let counting;
let typing;

const startOf = (at) => at - (at % PAGE);
const selectedRow = () => (shown.start === startOf(place) ? body.rows[place % PAGE] : undefined);

export const selected = () => selectedRow() && shown.entries[place % PAGE];
export const rowOf = (comment) => body.rows[shown.entries.findIndex((entry) => entry.number === comment)];
export const reporting = (action) => reportingTo(byId("unsaved"), action);

// A correction may fail after the keyboard has moved on, so only the next one clears its error.
export const keepingErrors = (action) => () => action().catch((error) => (byId("unsaved").textContent ||= error.message));

export function forgetList() {
  comments = null;
  remember("list", null);
  body.replaceChildren();
  for (const id of ["headline", "overview", "place", "saved", "unsaved"]) byId(id).textContent = "";
}

export async function enterList() {
  if (comments) {
    await readPage();
    recount();
  } else {
    setQuery(recall("list")?.query ?? EVERYTHING);
    await find(recall("list")?.place);
  }
  if (place) await select(place);
  else focusList();
}

export const focusList = () => selectedRow()?.focus({ preventScroll: true });

async function find(at = 0) {
  const request = (finding = counting = chosenQuery());
  const slow = setTimeout(() => finding === request && (byId("place").textContent = "Finding them…"), SLOW_MS);
  const found = await ask("/find", request).finally(() => clearTimeout(slow)).catch((error) => {
    if (comments) showPlace();
    throw error;
  });
  if (finding !== request) return;
  showCounts(found);
  [comments, query, place] = [found.comments, request, Math.max(0, Math.min(at, found.comments.length - 1))];
  await readPage();
}

// This classifies the whole file again after a correction, so nothing waits for it.
export const recount = keepingErrors(async () => {
  const request = (counting = { ...chosenQuery(), order: "file" });
  const found = await ask("/find", request);
  if (counting === request) showCounts(found);
});

export async function readPage() {
  const start = startOf(place);
  const request = (reading = { comments: comments.slice(start, start + PAGE), words: query.words });
  const entries = await ask("/read", request);
  if (reading !== request) return;
  const focused = body.contains(document.activeElement);
  const same = String(entries.map(({ number }) => number)) === String(shown.entries.map(({ number }) => number));
  if (!same || body.rows.length !== entries.length) body.replaceChildren(...entries.map(() => element("tr", {})));
  entries.forEach((entry, i) => body.rows[i].replaceChildren(...cellsOf(entry, query.topic)));
  shown = { start, entries };
  showPlace();
  byId("earlier").ariaDisabled = start === 0;
  byId("later").ariaDisabled = start + PAGE >= comments.length;
  markSelected();
  if (focused) focusList();
}

function showPlace() {
  const { start, entries } = shown;
  byId("place").textContent = entries.length
    ? `${number(start + 1)} to ${number(start + entries.length)} of ${number(comments.length)}`
    : "No comment fits these filters.";
}

function markSelected() {
  const current = selectedRow();
  for (const row of body.rows) Object.assign(row, { ariaCurrent: row === current, tabIndex: row === current ? 0 : -1 });
  remember("list", { query, place });
}

async function select(at) {
  if (!comments?.length) return;
  const page = startOf(place);
  place = Math.max(0, Math.min(at, comments.length - 1));
  if (startOf(place) !== page) {
    await readPage().catch((error) => {
      place = shown.start;
      markSelected();
      throw error;
    });
  }
  markSelected();
  showSelected();
}

export function showSelected() {
  focusList();
  const row = selectedRow();
  const tall = row?.offsetHeight > innerHeight * 0.7;
  if (place === 0 && !tall) scrollTo(0, 0);
  row?.scrollIntoView({ block: tall ? "start" : "nearest" });
}

export const move = (rows) => select(place + rows);
export const selectComment = async (comment) => comments.includes(comment) && select(comments.indexOf(comment));

export async function turn(pages) {
  const start = startOf(place) + pages * PAGE;
  if (start >= 0 && start < comments.length) await select(start);
}

export const filter = reporting(() => find());

body.addEventListener("focusin", ({ target }) => {
  if (selectedRow()) place = shown.start + target.sectionRowIndex;
  markSelected();
});
byId("earlier").onclick = reporting(() => turn(-1));
byId("later").onclick = reporting(() => turn(1));
byId("clear").onclick = reporting(async () => {
  setQuery({ ...EVERYTHING, order: chosenQuery().order });
  await find();
  focusList();
});
byId("only-changed").onchange = () => filter();
byId("filters").oninput = ({ target }) => {
  clearTimeout(typing);
  typing = setTimeout(filter, target === byId("words") ? TYPING_MS : 0);
};
byId("filters").onsubmit = reporting(async () => {
  clearTimeout(typing);
  await find();
  focusList();
});
