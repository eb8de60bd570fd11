// The accuracy check: a random sample, labelled blind, one comment at a time.

import { byId, element, quiet, reportingTo, whileBusy } from "../dom.js";
import { currentGraph } from "../graph.js";
import { recall, remember } from "../memory.js";
import { onEntering, view } from "../views.js";
import { ask, file } from "./file.js";
import { labelShortcuts, shortcutButton } from "./shortcuts.js";

const reporting = (action) => reportingTo(byId("unchecked"), action);

let check; // its file's key; then the sample and the labels so far; and at last its result
let actions = [];

function show(changes) {
  remember("check", (check = { ...check, ...changes }));
  const { sample, labels, result } = check;
  byId("check-start").hidden = Boolean(sample);
  byId("check-labelling").hidden = !sample;
  byId("check-result").replaceChildren(...(result ? [
    element("h3", {}, `It agreed with you on ${Math.round(result.accuracy * 100)}% of them`),
    ...result.sentences.map((sentence) => element("p", {}, sentence)),
  ] : []));
  if (!sample) return;
  const { text, question = "" } = sample[labels.length];
  byId("check-comment").replaceChildren(
    quiet("p", [`${labels.length + 1} of ${sample.length}`, question].filter(Boolean).join(" · ")),
    element("p", { className: "said", dir: "auto" }, text),
  );
}

const give = (label) => reporting(async () => {
  const labels = [...check.labels, label];
  if (labels.length < check.sample.length) return show({ labels });
  show({ sample: null, result: await ask("/check", labels) });
  byId("check").querySelector("h2").focus();
});

const stop = () => {
  show({ sample: null });
  byId("draw").focus();
};

byId("draw").onclick = reporting(() => whileBusy(byId("draw"), "Drawing a sample…", async () => {
  show({ sample: await ask("/sample", {}), labels: [], result: null });
  byId("check-comment").focus();
}));

onEntering("check", reporting(async () => {
  check = recall("check")?.key === file.key ? recall("check") : { key: file.key };
  actions = [];
  show();
  actions = [
    ...labelShortcuts(await currentGraph(), give),
    { key: "S", name: "Can’t say", run: give("") },
    { key: "U", name: "Go back", run: () => show({ labels: check.labels.slice(0, -1) }) },
  ];
  const giveUp = element("button", { className: "link", onclick: stop }, "Give up");
  byId("check-labels").replaceChildren(...actions.map(shortcutButton), giveUp);
}));

addEventListener("keydown", (event) => {
  if (view !== "check" || !check.sample || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  actions.find(({ key }) => key === event.key.toUpperCase())?.run();
});
