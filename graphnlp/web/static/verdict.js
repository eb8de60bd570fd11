// A verdict, with its evidence marked in the comment and listed.

import { byId, element, quiet } from "./dom.js";
import { colour, counted, moveTo, phraseButton } from "./phrases.js";

const MOST_ROWS = 8;
const WORTH_MARKING = 0.1; // of the strongest contribution
const SILENCES = {
  "no-comment": "This is not a comment",
  "no-evidence": "No evidence: the graph knows none of these words",
};

const percent = (share) => (share > 0.995 ? "over 99%" : `${Math.round(share * 100)}%`);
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
    return element("mark", { className, onclick: () => moveTo(storedPhrase(evidence)) }, text);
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

export function showVerdict(verdict) {
  const strongest = verdict.evidence.toSorted((a, b) => strength(b) - strength(a));
  const rows = strongest.slice(0, MOST_ROWS).map((evidence) => evidenceRow(verdict, evidence));
  Object.assign(byId("verdict"), { textContent: headline(verdict), className: colour(verdict.predicted) });
  byId("marked").replaceChildren(...marked(verdict, strongest));
  byId("evidence").tBodies[0].replaceChildren(...rows);
  byId("evidence").hidden = !rows.length;
  byId("aspects").replaceChildren(...aspects(verdict));
}
