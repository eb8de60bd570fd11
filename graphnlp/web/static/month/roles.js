// The boxes that say which column holds what, each with some of that column's cells.

import { byId, element, quiet } from "../dom.js";

const OTHERS = {
  context: ["The question that was asked", "No column"],
  date: ["The date", "No column"],
  by: ["The groups to compare, such as wards", "No groups"],
};

function box(columns, name, heading, chosen, none) {
  const options = columns.map(([value]) => element("option", { value, selected: value === chosen }, value));
  const select = element("select", { name }, none ? element("option", { value: "" }, none) : "", ...options);
  const examples = quiet("p", "");
  select.onchange = () => {
    const cells = new Map(columns).get(select.value);
    examples.textContent = cells ? cells.map((cell) => `“${cell}”`).join("  ") || "This column looks empty." : "";
  };
  select.onchange();
  return element("div", {}, element("label", {}, heading, select), examples);
}

export function showRoles({ columns, roles }) {
  const further = (chosen) => box(columns, "text", "More comments", chosen, "No column");
  const add = element("button", { type: "button", className: "link" }, "Add another column of comments");
  add.onclick = () => {
    add.before(further());
    add.previousSibling.querySelector("select").focus();
  };
  byId("roles").replaceChildren(
    box(columns, "text", "What people wrote", roles.text[0]),
    ...roles.text.slice(1).map(further),
    add,
    ...Object.entries(OTHERS).map(([name, [heading, none]]) => box(columns, name, heading, roles[name], none)),
  );
}

export function chosenRoles() {
  const form = new FormData(byId("columns"));
  const others = Object.keys(OTHERS).map((name) => [name, form.get(name) || null]);
  return { text: form.getAll("text").filter(Boolean), ...Object.fromEntries(others) };
}
