// A verdict, with its evidence marked in the comment and listed.

import { byId, element, quiet } from "../dom.js";
import { settings } from "../graph.js";
import { colour, favoured, marked, strength, strongest } from "../marks.js";
import { grammarNote, percent, WHY_NO_LABEL } from "../wording.js";
import { evidenceCounts } from "./counts.js";
import { moveTo, phraseButton } from "./phrases.js";

const MOST_ROWS = 8;
const WORTH_MARKING = 0.1; // of the strongest contribution

const storedPhrase = (evidence) => evidence.path.at(-1)?.text ?? evidence.text;

function evidenceRow(verdict, evidence) {
  const label = favoured(verdict, evidence);
  const readAs = Object.entries(evidence.substitutions).map(([typed, read]) => `“${typed}” read as “${read}”`);
  const lines = (texts) => texts.filter(Boolean).map((text) => quiet("div", text));
  const cells = [
    [phraseButton(evidence.text, label, storedPhrase(evidence)), ...lines([grammarNote(evidence), ...readAs])],
    [`${label} +${strength(evidence).toFixed(2)}`],
    lines(evidenceCounts(evidence)),
  ];
  return element("tr", {}, ...cells.map((parts) => element("td", {}, ...parts)));
}

function aspects({ flags, topics, ratings }) {
  const item = (heading, [first], label) =>
    element("li", {}, `${heading} `, first ? phraseButton(first.text, label, storedPhrase(first)) : "");
  return [
    ...flags.map(({ flag, urgent, evidence: [first] }) =>
      element("li", {}, `Flagged: ${settings.flags[flag] ?? flag} `, element("mark", { className: urgent ? "urgent" : "" }, first?.text ?? ""))),
    ...topics.map(({ topic, probability, label, evidence }) =>
      item(`${topic} (${percent(probability)})${label ? `: ${label}` : ""}`, evidence, label)),
    ...Object.entries(ratings).map(([name, { predicted, evidence }]) =>
      item(`${name}: rated ${predicted}`, evidence)),
  ];
}

function headline({ status, predicted, probability }) {
  if (!predicted) return WHY_NO_LABEL[status] ?? "What it is about";
  return `${predicted}, ${percent(probability)} likely${status === "mixed" ? " (mixed)" : ""}`;
}

export function showVerdict(verdict) {
  const marks = strongest(verdict.evidence, WORTH_MARKING).map((evidence) => ({
    spans: evidence.spans,
    className: colour(favoured(verdict, evidence)),
    onclick: () => moveTo(storedPhrase(evidence)),
  }));
  const rows = strongest(verdict.evidence).slice(0, MOST_ROWS).map((evidence) => evidenceRow(verdict, evidence));
  Object.assign(byId("verdict"), { textContent: headline(verdict), className: colour(verdict.predicted) });
  byId("marked").replaceChildren(...marked(verdict.text, marks));
  byId("evidence").tBodies[0].replaceChildren(...rows);
  byId("evidence").hidden = !rows.length;
  byId("aspects").replaceChildren(...aspects(verdict));
}
