// Every string reaches the page through `append`, which makes it text and never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const quiet = (tag, text) => element(tag, { className: "quiet" }, text);
