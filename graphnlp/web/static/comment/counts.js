// The training comments behind a phrase or a piece of evidence, in words.

import { counted, number } from "../wording.js";

const UNCOUNTED = {
  lesson: "None: it is from a correction",
  lexicon: "None: it is on a list of opinion words",
  phrase: "Only comments without a label",
};
const NARROWED = { question: ", in answers to this question", form: ", in this very form" };

const ifAny = (counts) => (Object.values(counts).some(Boolean) ? counted(counts) : "");

// A base's counts stand beside the graph's own, and are never added to them.
const besideBase = (own, { base_counts }) => [own, ifAny(base_counts) && `In the base graph: ${counted(base_counts)}`].filter(Boolean);

export const phraseCounts = (phrase) =>
  besideBase(ifAny(phrase.counts) || (phrase.comments ? `${number(phrase.comments)} without a label` : "None of yours"), phrase);

export function evidenceCounts(evidence) {
  const { source, counts, path } = evidence;
  if (source !== "lesson" && ifAny(counts)) return besideBase(counted(counts) + (NARROWED[source] ?? ""), evidence);
  if (source === "base") return besideBase("None of yours", evidence);
  if (source in UNCOUNTED) return besideBase(UNCOUNTED[source], evidence);
  const word = path.at(-1); // no comment holds all that grammar has joined, so this is its word of opinion
  return [word && ifAny(word.counts) ? `For “${word.text}” alone: ${counted(word.counts)}` : "None"];
}
