// One comment's row: its words with the evidence marked, and its flags, label and topics.

import { element, quiet } from "../dom.js";
import { settings } from "../graph.js";
import { colour, favoured, marked, strongest } from "../marks.js";
import { percent, WHY_NO_LABEL } from "../wording.js";

const MOST_MARKS = 4;
const WORTH_MARKING = 0.35; // of the strongest contribution

const chip = (className, text) => element("span", { className: `chip ${className}` }, text);
const flagColour = ({ urgent }) => (urgent ? "urgent" : "");
const flagName = ({ flag }) => settings.flags[flag] ?? flag;
const supporting = (evidence) => strongest(evidence.filter(({ contribution }) => contribution > 0), WORTH_MARKING);
const quoted = (evidence) => [...new Set(evidence.slice(0, 3).map(({ text }) => `“${text}”`))].join(", ");

function marks({ verdict, found }, topic) {
  const about = supporting(verdict.topics.find((each) => each.topic === topic)?.evidence ?? []);
  return [
    { spans: found, className: "sought" },
    ...verdict.flags.flatMap((flag) => flag.evidence.map(({ spans }) => ({ spans, className: flagColour(flag) }))),
    ...about.slice(0, MOST_MARKS).map(({ spans }) => ({ spans, className: "sought" })),
    ...strongest(verdict.evidence, WORTH_MARKING).slice(0, MOST_MARKS)
      .map((evidence) => ({ spans: evidence.spans, className: colour(favoured(verdict, evidence)) })),
  ];
}

function reasons(verdict) {
  const because = (name, evidence) =>
    evidence.length && `${name}: ${quoted(evidence)}${evidence[0].source === "lesson" ? ", from a correction" : ""}`;
  return [
    ...verdict.flags.map((flag) => because(flagName(flag), flag.evidence)),
    because(verdict.predicted, supporting(verdict.evidence)),
    ...verdict.topics.map(({ topic, evidence }) => because(topic, supporting(evidence).slice(0, 1))),
  ].filter(Boolean).join(" · ");
}

function label({ verdict, taught }) {
  if (!verdict.predicted) return [quiet("p", WHY_NO_LABEL[verdict.status] ?? "")];
  const sureness = `${percent(verdict.probability)} sure${verdict.status === "mixed" ? ", mixed" : ""}`;
  return [chip(colour(verdict.predicted), verdict.predicted), quiet("p", taught ? "✓ checked" : sureness)];
}

// The evidence for `topic` is marked too.
export function cellsOf(entry, topic) {
  const { row, question, group, date, verdict } = entry;
  const comment = [
    element("p", {}, ...verdict.flags.map((flag) => chip(flagColour(flag), flagName(flag)))),
    element("p", { className: "said", dir: "auto" }, ...marked(verdict.text, marks(entry, topic))),
    quiet("p", [question, group, date].filter(Boolean).join(" · ")),
    element("p", { className: "quiet why" }, reasons(verdict)),
  ];
  return [
    quiet("td", String(row)),
    element("td", {}, ...comment),
    element("td", {}, ...label(entry)),
    element("td", {}, ...verdict.topics.map(({ topic }) => element("p", {}, topic))),
  ];
}
