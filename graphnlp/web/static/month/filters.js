// The filters, each choice with its count, and the sentences above them.

import { byId, element } from "../dom.js";
import { settings } from "../graph.js";
import { counted, number, plural } from "../wording.js";
import { file } from "./file.js";

const NONE = { label: "No label", topic: "No topic", flag: "No flag", group: "Not given", question: "Not given" };
const fields = byId("filters").elements;

export const EVERYTHING = { words: "", changed: false, order: "flagged" };

// An option's value is JSON, since null means all, and "" means those without any.
export function chosenQuery() {
  const facets = Object.keys(NONE).map((facet) => [facet, JSON.parse(fields[facet].value || null)]);
  const { words, changed, order } = fields;
  return { ...Object.fromEntries(facets), words: words.value, changed: changed.checked, order: order.value };
}

export function setQuery(query) {
  for (const facet of Object.keys(NONE)) offer(facet, {}, query[facet] ?? null);
  fields.words.value = query.words;
  fields.changed.checked = query.changed;
  fields.order.value = query.order;
}

function offer(facet, counts, chosen) {
  const all = { ...(chosen !== null && { [chosen]: 0 }), ...counts };
  const shown = (name) => (name === "" ? NONE[facet] : (facet === "flag" && settings.flags[name]) || name);
  const names = Object.keys(all).sort((a, b) => !a - !b || shown(a).localeCompare(shown(b), "en", { numeric: true }));
  fields[facet].replaceChildren(
    element("option", { value: "null" }, "All"),
    ...names.map((name) => element("option", { value: JSON.stringify(name) }, `${shown(name)} (${number(all[name])})`)),
  );
  fields[facet].value = JSON.stringify(chosen);
  fields[facet].classList.toggle("set", chosen !== null);
}

export function showCounts({ counts, totals, total, urgent, changed }) {
  const query = chosenQuery();
  for (const facet of Object.keys(NONE)) {
    offer(facet, counts[facet], query[facet]);
    fields[facet].parentNode.hidden = query[facet] === null && !Object.keys(totals[facet]).some(Boolean);
  }
  byId("group-name").textContent = file.roles.by;
  byId("clear").hidden = !query.words && !query.changed && Object.keys(NONE).every((facet) => query[facet] === null);
  byId("only-changed").hidden = !changed && !query.changed;
  byId("only-changed").lastChild.textContent = `Only the ${number(changed)} that corrections have changed`;

  const { "": unlabelled, ...labels } = totals.label;
  const all = plural(total, "comment");
  byId("headline").textContent = urgent ? `${number(urgent)} of ${all} need${urgent === 1 ? "s" : ""} reading today` : all;
  byId("overview").textContent = [
    counted(labels) && `${counted({ ...labels, ...(unlabelled && { "with no label": unlabelled }) })}.`,
    file.answers > total && `Left out: ${number(file.answers - total)} blank, or only words such as “n/a”.`,
  ].filter(Boolean).join(" ");
}
