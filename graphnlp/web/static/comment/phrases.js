// Phrases, and the panel that moves through their parents and children.

import { byId, element, quiet } from "../dom.js";
import { colour } from "../marks.js";
import { call } from "../server.js";
import { phraseCounts } from "./counts.js";

const FIRST_CHILDREN = 12;
const MOST_CHILDREN = 9_999;
const HINT = [...byId("family").childNodes];

let latest; // the last request, so that a slow answer cannot replace a newer one

export function phraseButton(text, label, phrase = text) {
  const className = `phrase ${colour(label)}`;
  return element("button", { className, onclick: () => moveTo(phrase) }, text);
}

// Each move is a step in the browser's history, so Back returns along the way.
export function moveTo(phrase) {
  if (history.state?.phrase !== phrase) history.pushState({ ...history.state, phrase }, "");
  return showFamily(phrase);
}

// Focus follows, which also brings the panel on screen where it lies below the verdict.
export async function showFamily(phrase = history.state?.phrase) {
  if (!phrase) {
    latest = null;
    if (byId("family").contains(document.activeElement)) byId("verdict").focus();
    byId("family").replaceChildren(...HINT);
  } else if (await fill(phrase, FIRST_CHILDREN)) {
    byId("family").firstChild.focus({ preventScroll: true });
    byId("family").parentNode.scrollIntoView({ block: "nearest" });
  }
}

async function showMore(phrase, shown) {
  if (!(await fill(phrase, Math.min(shown * 4, MOST_CHILDREN)))) return;
  (byId("children")?.querySelectorAll("button")[shown] ?? byId("family").firstChild).focus();
}

async function fill(text, limit) {
  const request = (latest = { phrase: text, limit: limit + 1 }); // one extra shows if there are more
  const parts = await call("/family", request).then(
    ({ phrase, parents, children }) => [
      element("span", { id: "current", className: `phrase ${colour(phrase.leans)}` }, phrase.text),
      quiet("p", `Training comments: ${phraseCounts(phrase).join(". ")}.`),
      ...relatives("parents", "Parents: one word shorter", parents, "None: this is a single word."),
      ...relatives("children", "Children: one word longer", children.slice(0, limit), "None."),
      children.length > limit
        ? element("button", { className: "more link", onclick: () => showMore(text, limit) }, "Show more children")
        : "",
    ],
    (error) => [quiet("p", error.message)],
  );
  if (latest !== request) return false;
  parts[0].tabIndex = -1;
  byId("family").replaceChildren(...parts);
  return true;
}

function relatives(id, heading, phrases, none) {
  const items = phrases.map((phrase) =>
    element("li", {}, phraseButton(phrase.text, phrase.leans), quiet("span", phraseCounts(phrase).join("\n"))));
  return [element("h3", {}, heading), items.length ? element("ul", { id }, ...items) : quiet("p", none)];
}
