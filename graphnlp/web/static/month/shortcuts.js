// Buttons that each have a key, and show it.

import { element } from "../dom.js";
import { colour } from "../marks.js";

export const shortcutButton = ({ key, name, run, className = "", ...properties }) =>
  element("button", { ...properties, className: `plain ${className}`, ariaKeyShortcuts: key, onclick: run },
    key && element("kbd", { ariaHidden: true }, key), ` ${name}`);

// The first nine labels have the keys 1 to 9.
export const labelShortcuts = (graph, giving) => Object.keys(graph.labels).map((label, i) =>
  ({ key: i < 9 ? String(i + 1) : "", name: label, run: giving(label), className: colour(label) }));
