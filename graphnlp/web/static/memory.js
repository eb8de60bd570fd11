// What outlasts a reload, and goes when the tab is closed.

const held = new Map();

export function remember(name, value) {
  held.set(name, value);
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {} // the browser's policy forbids storage, so it lasts until a reload
}

export function recall(name) {
  try {
    return held.get(name) ?? JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}
