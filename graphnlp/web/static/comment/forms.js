// Classifying one comment, and correcting its verdict.

import { byId, element, whileBusy } from "../dom.js";
import { currentGraph, sameTargets } from "../graph.js";
import { recall, remember } from "../memory.js";
import { call } from "../server.js";
import { withoutOptions } from "../wording.js";
import { correctionFields, correctionOf } from "./correction.js";
import { showFamily } from "./phrases.js";
import { showVerdict } from "./verdict.js";

let latest; // the last attempt to classify, so that a slow answer cannot replace a newer one
let shown; // the request on show, its verdict, and the graph that gave it

const featureInputs = () => [...byId("features").querySelectorAll("input")];

function typed() {
  const features = Object.fromEntries(featureInputs().map(({ name, value }) => [name, value]));
  return { text: byId("comment").value, context: byId("asked").hidden ? "" : byId("question").value, features };
}

// An error is shown beside the form that met it.
const reporting = (problem, action) => async (event) => {
  event?.preventDefault();
  for (const id of ["problem", "untaught", "taught"]) byId(id).textContent = "";
  await action().catch((error) => {
    const place = byId("result").hidden ? byId("problem") : byId(problem);
    place.textContent = error.message;
    place.scrollIntoView({ block: "nearest" });
  });
};

// The boxes depend on the graph, so this comes before each verdict.
async function fitToGraph() {
  const graph = await currentGraph();
  byId("asked").hidden = !graph.questions.length;
  byId("questions").replaceChildren(...graph.questions.map((value) => element("option", { value })));
  if (String(graph.features) !== String(featureInputs().map(({ name }) => name))) {
    const values = recall("typed")?.features ?? {};
    byId("features").replaceChildren(...graph.features.map((name) =>
      element("label", {}, `${name} (optional)`, element("input", { name, value: values[name] ?? "" }))));
  }
  return graph;
}

function withdrawVerdict() {
  latest = shown = null;
  byId("result").hidden = true;
  remember("classified", false);
}

async function classify() {
  const attempt = (latest = {});
  try {
    const graph = await fitToGraph();
    const request = typed();
    const questions = [request.context.trim()].filter(Boolean);
    const [verdict, { notes }] = await Promise.all([call("/classify", request), call("/questions", { questions })]);
    if (latest !== attempt) return;
    shown = { request, verdict, graph };
    showVerdict(verdict);
    byId("taken").textContent = notes.map(withoutOptions).join(" ");
    byId("targets").replaceChildren(...correctionFields(graph, verdict));
    byId("correction").hidden = verdict.status === "no-comment";
    byId("result").hidden = false;
    remember("classified", true);
  } catch (error) {
    if (latest !== attempt) return;
    withdrawVerdict();
    throw error;
  }
}

async function teach() {
  const { request, verdict, graph } = shown;
  const correction = correctionOf(byId("correct"), verdict);
  if (!sameTargets(graph, await currentGraph())) {
    if (shown) await classify();
    throw new Error("Nothing was taught: the graph has been trained again. Check the new choices, then teach.");
  }
  await call("/teach", { text: request.text, context: request.context, ...correction });
  byId("taught").textContent = "Lesson stored.";
  if (shown?.request !== request) return;
  await classify();
  byId("correction").open = false;
  byId("correction").querySelector("summary").focus();
}

export const resumeComment = reporting("problem", async () => {
  await fitToGraph();
  if (recall("classified")) await classify();
  await showFamily();
});

byId("ask").oninput = () => {
  withdrawVerdict();
  remember("typed", typed());
  byId("taught").textContent = "";
};

byId("ask").onsubmit = reporting("problem", () => {
  byId("correction").open = false;
  return classify();
});

byId("correct").onsubmit = reporting("untaught", () => whileBusy(byId("teach"), "Teaching…", teach));

byId("comment").value = recall("typed")?.text ?? "";
byId("question").value = recall("typed")?.context ?? "";
