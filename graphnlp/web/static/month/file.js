// The file that is open. The server holds it, and the tab remembers its key.

import { byId } from "../dom.js";
import { remember } from "../memory.js";
import { call, download } from "../server.js";
import { go } from "../views.js";

export let file = null;

export function hold(described) {
  file = described;
  remember("file", file?.key ?? null);
  byId("file-name").textContent = file?.name ?? "";
}

export const isClassified = () => typeof file?.answers === "number";

// The nearest view to this one that can be shown now.
export function allowed(view) {
  if (!file) return "start";
  if (!isClassified()) return "columns";
  return !view || view === "start" ? "read" : view;
}

const about = (request) => async (action, body) => {
  try {
    return await request(`/months/${file.key}${action}`, body);
  } catch (error) {
    if (error.status === 404) {
      hold(null);
      go("start");
      byId("unopened").textContent = error.message;
    }
    throw error;
  }
};

export const ask = about(call);
export const fetchFile = about(download);
