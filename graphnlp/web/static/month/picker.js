// The dialog in which a comment's topics or flags are ticked.

import { byId, element } from "../dom.js";

const dialog = byId("picker");
const narrow = byId("narrow");

const boxes = () => [...byId("options").querySelectorAll("label:not([hidden]) input")];

// `options` maps each value to its name. Gives those ticked, or null if the dialog is cancelled.
export function pick(heading, comment, options, ticked) {
  byId("picking").textContent = heading;
  byId("picked").textContent = comment;
  byId("options").replaceChildren(...options.map(([value, name]) =>
    element("label", {}, element("input", { type: "checkbox", value, checked: ticked.includes(value) }), ` ${name}`)));
  narrow.value = dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      const chosen = [...byId("options").querySelectorAll(":checked")].map(({ value }) => value);
      resolve(dialog.returnValue ? chosen : null);
    };
  });
}

// Enter goes to the first name that begins with the letters, or else to the first that has them.
narrow.oninput = () => {
  const letters = narrow.value.trim().toLowerCase();
  const labels = [...byId("options").children];
  const name = (label) => label.textContent.trim().toLowerCase();
  for (const label of labels) label.hidden = !name(label).includes(letters);
  const next = labels.find((label) => name(label).startsWith(letters)) ?? labels.find((label) => !label.hidden);
  for (const label of labels) label.classList.toggle("next", Boolean(letters) && label === next);
};

dialog.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    const stops = [narrow, ...boxes()];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  } else if (event.key === "Enter" && event.target === narrow && narrow.value.trim()) {
    event.preventDefault();
    dialog.querySelector(".next input")?.click();
    narrow.value = "";
    narrow.oninput();
  } else if (event.key === "Enter" && event.target.matches("input")) {
    event.preventDefault();
    dialog.close("save");
  }
};
