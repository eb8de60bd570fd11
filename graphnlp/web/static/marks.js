// A comment with its evidence marked, in each label's colour.

import { element } from "./dom.js";

const COLOURS = 6;

let labels = [];

export function colourBy(names) {
  labels = names;
}

export function colour(label) {
  const index = labels.indexOf(label);
  return index < 0 ? "" : `label-${index % COLOURS}`;
}

export const strength = (evidence) => Math.abs(evidence.contribution);
export const favoured = (verdict, { contribution }) => (contribution < 0 ? verdict.rival : verdict.predicted);

// The strongest first, down to a share of the strongest.
export function strongest(evidence, share = 0) {
  const sorted = evidence.toSorted((a, b) => strength(b) - strength(a));
  return sorted.filter((each) => strength(each) >= share * strength(sorted[0]));
}

// Each mark has `spans`, and the properties of its element. Where they overlap, the earlier wins.
export function marked(text, marks) {
  // Spans count code points, and strings do not. Some exports break lines with vertical tabs.
  const characters = Array.from(text.replace(/[\v\f]/g, "\n"));
  const owners = characters.map(() => null);
  for (const { spans, ...properties } of marks.toReversed()) {
    for (const [start, end] of spans) owners.fill(properties, start, end);
  }
  const starts = [...owners.keys()].filter((i) => i === 0 || owners[i] !== owners[i - 1]);
  return starts.map((start, i) => {
    const part = characters.slice(start, starts[i + 1]).join("");
    return owners[start] ? element("mark", owners[start], part) : part;
  });
}
