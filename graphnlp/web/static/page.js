// The forms: signing in, classifying a comment and correcting its verdict.

import { correctionFields, correctionOf, sameTargets } from "./correction.js";
import { byId, element } from "./dom.js";
import { recall, remember } from "./memory.js";
import { colourBy, number, showFamily } from "./phrases.js";
import { call, signIn, signInByLink } from "./server.js";
import { showVerdict } from "./verdict.js";

let latest; // the last attempt to classify, so that a slow answer cannot replace a newer one
let shown; // the request on show, its verdict, and the graph that gave it

const featureInputs = () => [...byId("features").querySelectorAll("input")];

function typed() {
  const features = Object.fromEntries(featureInputs().map(({ name, value }) => [name, value]));
  return { text: byId("comment").value, context: byId("question").value, features };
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

// The graph may be trained again at any time, so this comes before each verdict and each lesson.
async function currentGraph() {
  const graph = await call("/graph");
  colourBy(Object.keys(graph.labels));
  byId("summary").textContent =
    `${number(graph.phrases)} phrases from ${number(graph.comments)} comments. Lessons: ${number(graph.lessons)}.`;
  byId("asked").hidden = graph.questions.length < 2;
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
    const graph = await currentGraph();
    const request = typed();
    const verdict = await call("/classify", request);
    if (latest !== attempt) return;
    shown = { request, verdict, graph };
    showVerdict(verdict);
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

// The button is not disabled outright, since it would lose the keyboard's focus.
async function whileBusy(button, text, action) {
  if (button.ariaDisabled) return;
  const idle = button.textContent;
  Object.assign(button, { ariaDisabled: "true", textContent: text });
  await action().finally(() => Object.assign(button, { ariaDisabled: null, textContent: idle }));
}

const start = reporting("problem", async () => {
  await currentGraph();
  if (recall("classified")) await classify();
  await showFamily();
});

byId("unlock").onsubmit = (event) => {
  signIn(byId("token").value);
  byId("comment").focus();
  return start(event);
};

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

onhashchange = () => signInByLink() && start();
onpopstate = () => showFamily();

byId("comment").value = recall("typed")?.text ?? "";
byId("question").value = recall("typed")?.context ?? "";
signInByLink();
start();
