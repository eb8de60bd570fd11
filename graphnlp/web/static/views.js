// Which part of the page is on show. Each change is a step in the browser's history.

const entering = {};

export let view;

export function onEntering(name, action) {
  entering[name] = action;
}

export function show(name) {
  if (view === name) return;
  view = name;
  const parts = [...document.querySelectorAll("[data-views]")];
  for (const part of parts) part.hidden = !part.dataset.views.split(" ").includes(name);
  for (const tab of document.querySelectorAll("nav button")) tab.ariaCurrent = tab.dataset.opens === name;
  document.querySelector("main > [data-views]:not([hidden]) h2").focus();
  entering[name]?.();
}

export function go(name) {
  if (view !== name) history.pushState({ view: name }, "");
  show(name);
}

for (const button of document.querySelectorAll("[data-opens]")) button.onclick = () => go(button.dataset.opens);
