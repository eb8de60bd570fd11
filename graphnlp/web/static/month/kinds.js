// How each of the file's questions was taken, with a box to overrule it.

import { byId, element } from "../dom.js";
import { settings } from "../graph.js";
import { ask, file, hold } from "./file.js";
import { filter, reporting } from "./list.js";

const form = byId("kinds").querySelector("form");

export function offerKinds() {
  const kinds = Object.entries({ none: "something else", ...settings.kinds });
  byId("kinds").hidden = !file.kinds.length;
  form.replaceChildren(...file.kinds.map(([question, kind]) => {
    const options = kinds.map(([value, words]) => element("option", { value, selected: value === kind }, words));
    return element("label", {}, `“${question}” asks`, element("select", {}, ...options));
  }));
}

form.onchange = reporting(async () => {
  const chosen = file.kinds.map(([question], i) => [question, form.elements[i].value]);
  const kinds = Object.fromEntries(chosen.filter(([, kind], i) => kind !== "none" || file.kinds[i][1]));
  hold(await ask("/classify", { roles: file.roles, kinds }));
  await filter();
});
