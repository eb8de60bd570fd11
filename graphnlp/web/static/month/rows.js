// One comment's row: its words with the evidence marked, and its flags, label and topics.

import { element, quiet } from "../dom.js";
import { settings } from "../graph.js";
import { colour, favoured, marked, strongest } from "../marks.js";
import { grammarNote, percent, WHY_NO_LABEL } from "../wording.js";

const MOST_MARKS = 4;
const LONGEST_QUOTE = 40;
const WORTH_MARKING = 0.35; // of the strongest contribution

const chip = (className, text) => element("span", { className: `chip ${className}` }, text);
const flagColour = ({ urgent }) => (urgent ? "urgent" : "");
const flagName = ({ flag }) => settings.flags[flag] ?? flag;
const supporting = (evidence) => strongest(evidence.filter(({ contribution }) => contribution > 0), WORTH_MARKING);
const shortened = (text) => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE).replace(/\s+\S*$/, "")}…` : text);
const quote = (evidence) => `“${shortened(evidence.text)}”${grammarNote(evidence) && ` (${grammarNote(evidence)})`}`;
const quoted = (evidence) => [...new Set(evidence.map(quote))].join(", ");

// A lesson's evidence is all of its comment, which is no help to a reader.
function marks({ verdict, found, taught }, topic) {
  const own = verdict.evidence.filter(({ source }) => !taught || source !== "lesson");
  const about = supporting(verdict.topics.find((each) => each.topic === topic)?.evidence ?? []);
  return [
    { spans: found, className: "sought" },
    ...verdict.flags.flatMap((flag) => flag.evidence.slice(0, flag.urgent ? MOST_MARKS : 1).map(({ spans }) => ({ spans, className: flagColour(flag) }))),
    ...about.slice(0, MOST_MARKS).map(({ spans }) => ({ spans, className: "sought" })),
    ...strongest(own, WORTH_MARKING).slice(0, MOST_MARKS)
      .map((evidence) => ({ spans: evidence.spans, className: colour(favoured(verdict, evidence)) })),
  ];
}

function reasons(verdict) {
  const because = (name, evidence) =>
    evidence.length && `${name}: ${quoted(evidence)}${evidence[0].source === "lesson" ? ", from a correction" : ""}`;
  return [
    ...verdict.flags.map((flag) => because(flagName(flag), flag.evidence.slice(0, 1))),
    because(verdict.predicted, supporting(verdict.evidence).slice(0, 3)),
    ...verdict.topics.map(({ topic, evidence }) => because(topic, supporting(evidence).slice(0, 1))),
  ].filter(Boolean).join(" · ");
}

function label({ verdict, taught }) {
  if (!verdict.predicted) return [quiet("p", WHY_NO_LABEL[verdict.status] ?? "")];
  const likelihood = `${percent(verdict.probability)} likely${verdict.status === "mixed" ? ", mixed" : ""}`;
  return [chip(colour(verdict.predicted), verdict.predicted), quiet("p", taught ? "✓ taught" : likelihood)];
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
