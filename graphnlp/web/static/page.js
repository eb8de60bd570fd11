import { byId, element } from "./dom.js";
import { correctionFields, correctionOf } from "./correction.js";

const COLOURS = 6;
const MOST_ROWS = 8;
const WORTH_MARKING = 0.1; // of the strongest contribution
const SILENCES = {
  "no-comment": "This is not a comment",
  "no-evidence": "No evidence: the graph knows none of these words",
};

let token, graph, asked;
const latest = {}; // each panel's last request, so that a slow answer cannot replace a newer one

async function call(path, body) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
  }).catch(() => {
    throw new Error("The server did not answer. Check that graphnlp serve is running.");
  });
  const content = await response.json();
  byId("unlock").hidden = response.status !== 401;
  if (response.status === 401) throw new Error(token ? "That is not the server's token." : "");
  if (!response.ok) throw new Error(content.detail);
  return content;
}

const reporting = (action) => async (event) => {
  event?.preventDefault();
  byId("problem").textContent = byId("taught").textContent = "";
  await action().catch((error) => (byId("problem").textContent = error.message));
};

const number = (value) => value.toLocaleString("en-GB");
const percent = (share) => (share > 0.995 ? "over 99%" : `${Math.round(share * 100)}%`);
const quiet = (tag, text) => element(tag, { className: "quiet" }, text);
const counted = (counts) =>
  Object.entries(counts).map(([label, count]) => `${number(count)} ${label}`).join(", ");

function colour(label) {
  const index = Object.keys(graph.labels).indexOf(label);
  return index < 0 ? "" : `label-${index % COLOURS}`;
}

function phraseButton(text, label, phrase = text) {
  const className = `phrase ${colour(label)}`;
  return element("button", { className, onclick: () => showFamily(phrase) }, text);
}

const favoured = (verdict, { contribution }) => (contribution < 0 ? verdict.rival : verdict.predicted);
const storedPhrase = (evidence) => evidence.path.at(-1)?.text ?? evidence.text;
const strength = (evidence) => Math.abs(evidence.contribution);

function marked(verdict, strongestFirst) {
  const characters = Array.from(verdict.text); // spans count code points, and strings do not
  const owners = characters.map(() => null);
  for (const evidence of strongestFirst.toReversed()) {
    if (strength(evidence) < WORTH_MARKING * strength(strongestFirst[0])) continue;
    for (const [start, end] of evidence.spans) owners.fill(evidence, start, end);
  }
  const starts = [...owners.keys()].filter((i) => i === 0 || owners[i] !== owners[i - 1]);
  return starts.map((start, i) => {
    const text = characters.slice(start, starts[i + 1]).join("");
    const evidence = owners[start];
    if (!evidence) return text;
    const className = colour(favoured(verdict, evidence));
    return element("mark", { className, onclick: () => showFamily(storedPhrase(evidence)) }, text);
  });
}

function evidenceRow(verdict, evidence) {
  const label = favoured(verdict, evidence);
  const unseen = evidence.lr === null || evidence.source === "lesson";
  const whose = evidence.source === "negation" ? ` with “${storedPhrase(evidence)}” negated` : "";
  const cells = [
    phraseButton(evidence.text, label, storedPhrase(evidence)),
    `${label} +${strength(evidence).toFixed(2)}`,
    quiet("span", unseen ? `from the ${evidence.source}` : counted(evidence.counts) + whose),
  ];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

function aspects({ topics, ratings }) {
  const item = (heading, [first], label) =>
    element("li", {}, `${heading} `, first ? phraseButton(first.text, label, storedPhrase(first)) : "");
  return [
    ...topics.map(({ topic, probability, label, evidence }) =>
      item(`${topic} (${percent(probability)})${label ? `: ${label}` : ""}`, evidence, label)),
    ...Object.entries(ratings).map(([name, { predicted, evidence }]) =>
      item(`${name}: rated ${predicted}`, evidence)),
  ];
}

function headline({ status, predicted, probability }) {
  if (!predicted) return SILENCES[status] ?? "What it is about";
  return `${predicted}, ${percent(probability)} likely${status === "mixed" ? " (mixed)" : ""}`;
}

async function classify(request) {
  latest.verdict = request;
  const verdict = await call("/classify", request);
  if (latest.verdict !== request) return;
  asked = { request, verdict };
  const strongest = verdict.evidence.toSorted((a, b) => strength(b) - strength(a));
  const rows = strongest.slice(0, MOST_ROWS).map((evidence) => evidenceRow(verdict, evidence));
  Object.assign(byId("verdict"), { textContent: headline(verdict), className: colour(verdict.predicted) });
  byId("marked").replaceChildren(...marked(verdict, strongest));
  byId("evidence").tBodies[0].replaceChildren(...rows);
  byId("evidence").hidden = !rows.length;
  byId("aspects").replaceChildren(...aspects(verdict));
  byId("targets").replaceChildren(...correctionFields(graph, verdict));
  byId("correction").hidden = verdict.status === "no-comment";
  byId("result").hidden = false;
}

function relatives(id, heading, phrases, none) {
  const items = phrases.map(({ text, leans, counts }) =>
    element("li", {}, phraseButton(text, leans), quiet("span", counted(counts))));
  return [element("h3", {}, heading), items.length ? element("ul", { id }, ...items) : quiet("p", none)];
}

async function showFamily(text) {
  latest.family = text;
  const parts = await call("/family", { phrase: text }).then(
    ({ phrase, parents, children }) => [
      element("span", { id: "current", className: `phrase ${colour(phrase.leans)}` }, phrase.text),
      quiet("p", `Training comments: ${counted(phrase.counts) || number(phrase.comments)}.`),
      ...relatives("parents", "Parents: one word shorter", parents, "None: this is a single word."),
      ...relatives("children", "Children: one word longer", children, "None."),
    ],
    (error) => [quiet("p", error.message)],
  );
  if (latest.family === text) byId("family").replaceChildren(...parts);
}

async function summarise() {
  graph = await call("/graph");
  byId("summary").textContent =
    `${number(graph.phrases)} phrases from ${number(graph.comments)} comments. Lessons: ${number(graph.lessons)}.`;
}

async function start() {
  await summarise();
  byId("asked").hidden = graph.questions.length < 2;
  byId("questions").replaceChildren(...graph.questions.map((value) => element("option", { value })));
  byId("features").replaceChildren(
    ...graph.features.map((name) => element("label", {}, `${name} (optional)`, element("input", { name }))));
}

byId("unlock").onsubmit = reporting(() => {
  token = byId("token").value.trim();
  return start();
});

byId("ask").onsubmit = reporting(async () => {
  if (!graph) await start();
  const features = [...byId("features").querySelectorAll("input")].map((f) => [f.name, f.value]);
  byId("correction").open = false;
  const [text, context] = [byId("comment").value, byId("question").value];
  await classify({ text, context, features: Object.fromEntries(features) });
});

byId("correct").onsubmit = reporting(async () => {
  const { request, verdict } = asked;
  const correction = correctionOf(byId("correct"), verdict);
  await call("/teach", { text: request.text, context: request.context, ...correction });
  await Promise.all([classify(request), summarise()]);
  byId("correction").open = false;
  byId("taught").textContent = "Lesson stored.";
});

reporting(start)();
