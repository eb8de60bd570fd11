// The form that corrects a verdict's label, topics and ratings.

import { element } from "../dom.js";

function choice(heading, values, chosen, properties) {
  const offered = values.includes(chosen) ? values : ["", ...values];
  const options = offered.map((value) => element("option", { value, selected: value === chosen }, value));
  return element("label", {}, heading, element("select", properties, ...options));
}

const raised = (verdict, name) => verdict.topics.some(({ topic }) => topic === name);
const rated = (verdict, name) => String(verdict.ratings[name]?.predicted ?? "");

export function correctionFields(graph, verdict) {
  const labels = Object.keys(graph.labels);
  const boxes = graph.topics.map((value) => {
    const box = element("input", { type: "checkbox", value, checked: raised(verdict, value) });
    return element("label", {}, box, ` ${value}`);
  });
  return [
    labels.length ? choice("Label", labels, verdict.predicted, { id: "label" }) : "",
    boxes.length ? element("fieldset", {}, element("legend", {}, "Topics"), ...boxes) : "",
    ...Object.entries(graph.ratings).map(([title, values]) =>
      choice(title, values, rated(verdict, title), { title, className: "rating" })),
  ];
}

// Only what was changed is taught. With nothing changed, the label is confirmed.
export function correctionOf(form, verdict) {
  const boxes = [...form.querySelectorAll("[type=checkbox]")];
  const changed = boxes.some((box) => box.checked !== raised(verdict, box.value));
  const ratings = [...form.querySelectorAll(".rating")]
    .filter(({ title, value }) => value !== rated(verdict, title))
    .map(({ title, value }) => [title, Number(value)]);
  const label = form.querySelector("#label")?.value || null;
  return {
    label: label === verdict.predicted && (changed || ratings.length) ? null : label,
    topics: changed ? boxes.filter((box) => box.checked).map((box) => box.value) : null,
    ratings: Object.fromEntries(ratings),
  };
}
