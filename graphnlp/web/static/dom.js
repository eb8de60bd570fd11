// Every string reaches the page through `append`, which makes it text and never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const quiet = (tag, text) => element(tag, { className: "quiet" }, text);

// An action's error is shown in `place`, which is brought on screen.
export const reportingTo = (place, action) => async (event) => {
  event?.preventDefault?.();
  place.textContent = "";
  try {
    await action(event);
  } catch (error) {
    place.textContent = error.message;
    place.scrollIntoView({ block: "nearest" });
  }
};

// The button is not disabled outright, since it would lose the keyboard's focus.
export async function whileBusy(button, text, action) {
  if (button.ariaDisabled) return;
  const idle = button.textContent;
  Object.assign(button, { ariaDisabled: "true", textContent: text });
  await action().finally(() => Object.assign(button, { ariaDisabled: null, textContent: idle }));
}
