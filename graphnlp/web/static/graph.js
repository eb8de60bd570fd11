// The graph that is being served. It may be trained again at any time, so it is asked for often.

import { byId } from "./dom.js";
import { colourBy } from "./marks.js";
import { call } from "./server.js";
import { number } from "./wording.js";

export let graph;
export let settings;

export async function currentGraph() {
  [graph, settings] = await Promise.all([call("/graph"), call("/months")]);
  colourBy(Object.keys(graph.labels));
  byId("store").textContent = whereCorrectionsGo(settings);
  byId("summary").textContent =
    `${number(graph.phrases)} phrases from ${number(graph.comments)} comments. Lessons: ${number(graph.lessons)}.`;
  return graph;
}

function whereCorrectionsGo({ place, borrows }) {
  if (borrows) return `You are using the starter graph. Your first correction makes a copy of your own, in ${place}.`;
  if (place === "starter") return "The starter graph takes no corrections. For your own, run graphnlp serve without --graph.";
  return `Corrections are kept in ${place}.`;
}

const targets = ({ labels, topics, ratings }) => JSON.stringify([Object.keys(labels).sort(), topics.toSorted(), ratings]);
export const sameTargets = (one, other) => targets(one) === targets(other);
