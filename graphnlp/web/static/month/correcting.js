// Correcting the selected comment, from the keyboard or from the bar beneath the list.

import { byId } from "../dom.js";
import { currentGraph, graph, sameTargets, settings } from "../graph.js";
import { onEntering, view } from "../views.js";
import { ask, file } from "./file.js";
import {
  enterList, focusList, keepingErrors, move, readPage, recount, reporting, rowOf, selectComment, selected, showSelected, turn,
} from "./list.js";
import { offerKinds } from "./kinds.js";
import { pick } from "./picker.js";
import { labelShortcuts, shortcutButton } from "./shortcuts.js";

const QUIET_MS = 400; // after the last correction, before the counts are brought up to date

let offered; // the graph whose labels and topics are on the bar
let keys = {};
let queue = Promise.resolve(); // corrections are stored in order, while the keyboard goes on
let waiting;

function inTurn(action) {
  clearTimeout(waiting);
  const mine = queue.then(action);
  const settled = (queue = mine.catch(() => {}));
  settled.then(() => {
    if (queue === settled && file) waiting = setTimeout(recount, QUIET_MS);
  });
  return mine;
}

async function correct({ number, row }, correction, done) {
  const [seen, line] = [offered, rowOf(number)];
  line.ariaBusy = true;
  byId("saved").textContent = `Saving row ${row}…`;
  await inTurn(async () => {
    try {
      if (!sameTargets(seen, await currentGraph())) {
        offerActions();
        await readPage();
        throw new Error("the graph has been trained again. Check the new choices.");
      }
      file.corrections = (await ask("/correct", { comment: number, ...correction })).corrections;
    } catch (error) {
      byId("saved").textContent = "";
      throw new Error(`Row ${row} was not saved: ${error.message}`);
    } finally {
      line.ariaBusy = null;
    }
    await showOutcome(`Saved: row ${row} ${done}.`);
  });
}

async function showOutcome(sentence) {
  byId("undo").ariaDisabled = !file.corrections;
  await readPage().finally(() => (byId("saved").textContent = sentence));
}

const setLabel = (label) => (entry) => correct(entry, { label }, `is ${label}`);

async function setTopics(entry) {
  const before = entry.verdict.topics.map(({ topic }) => topic);
  const options = offered.topics.toSorted().map((topic) => [topic, topic]);
  const topics = await pick(`What is row ${entry.row} about?`, entry.verdict.text, options, before);
  if (!topics || String(topics) === String(before.toSorted())) return;
  await correct(entry, { topics }, topics.length ? `is about ${topics.join(", ")}` : "has no topic");
}

const flagsOf = (entry) => entry.verdict.flags.map(({ flag }) => flag);

async function pickFlags(entry) {
  const options = Object.entries(settings.flags);
  await setFlags(entry, await pick(`Flags for row ${entry.row}`, entry.verdict.text, options, flagsOf(entry)));
}

async function setFlags(entry, after) {
  const before = flagsOf(entry);
  const changed = Object.keys(settings.flags).filter((flag) => after && after.includes(flag) !== before.includes(flag));
  if (!changed.length) return;
  const flags = Object.fromEntries(changed.map((flag) => [flag, after.includes(flag)]));
  await correct(entry, { flags }, after.length ? `is flagged ${after.map((flag) => settings.flags[flag]).join(", ")}` : "has no flag");
}

const undo = () => inTurn(async () => {
  const { comment, corrections } = await ask("/undo", {});
  file.corrections = corrections;
  await selectComment(comment);
  await showOutcome(comment === null ? "The file’s corrections are undone." : "Undone.");
});

function offerActions() {
  offered = graph;
  const onSelected = (action) => () => {
    showSelected();
    return selected() && action(selected());
  };
  const flagged = Object.keys(settings.flags).length;
  const actions = [
    ...labelShortcuts(graph, (label) => onSelected(setLabel(label))),
    graph.topics.length && { key: "T", name: "Topics…", run: onSelected(setTopics) },
    flagged && { key: "F", name: "Flags…", run: onSelected(pickFlags) },
    flagged && { key: "N", name: "No flag", run: onSelected((entry) => setFlags(entry, [])) },
    { key: "U", name: "Undo", run: undo, id: "undo", ariaDisabled: !file.corrections },
  ].filter(Boolean);
  byId("actions").replaceChildren(...actions.map((action) => shortcutButton({ ...action, run: reporting(action.run) })));
  keys = {
    ...Object.fromEntries(actions.map(({ key, run }) => [key, run])),
    ARROWDOWN: () => move(1),
    ARROWUP: () => move(-1),
    ARROWRIGHT: () => turn(1),
    ARROWLEFT: () => turn(-1),
    HOME: () => move(-Infinity),
    END: () => move(Infinity),
    "/": () => byId("words").select(),
  };
}

onEntering("read", reporting(async () => {
  await currentGraph();
  offerActions();
  offerKinds();
  await enterList();
}));

addEventListener("keydown", (event) => {
  if (view !== "read" || byId("picker").open || event.altKey || event.defaultPrevented) return;
  if (event.target.matches("select, input:not([type=checkbox])")) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target.matches("select"))) {
      event.preventDefault();
      focusList();
    }
    return;
  }
  const key = event.key.toUpperCase();
  const action = event.ctrlKey || event.metaKey ? key === "Z" && !event.shiftKey && undo : keys[key];
  if (!action) return;
  event.preventDefault();
  if (key.length > 1) keepingErrors(action)();
  else if (!event.repeat) reporting(action)();
});
