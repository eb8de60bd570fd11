// Requests to the server, with its token.

import { byId, element } from "./dom.js";
import { recall, remember } from "./memory.js";
import { withoutOptions } from "./wording.js";

export const signIn = (token) => remember("token", token.trim());

// The link that `graphnlp serve` prints ends in its token. Says whether the address held one.
export function signInByLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  signIn(token);
  history.replaceState(history.state, "", location.pathname);
  return true;
}

// `body` is sent as JSON, unless it is a file. An error has the `status`, and any `sheets` to choose from.
async function send(path, body) {
  const token = recall("token");
  const raw = body instanceof Blob;
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    body: raw ? body : JSON.stringify(body),
    headers: {
      "Content-Type": raw ? "application/octet-stream" : "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
  }).catch(() => {
    throw new Error("The server did not answer. Check that graphnlp serve is running.");
  });
  if (response.ok) {
    byId("unlock").hidden = true;
    return response;
  }
  const { detail, sheets } = (await response.json().catch(() => null)) ?? {};
  if (!detail) throw intercepted(response);
  byId("unlock").hidden = response.status !== 401;
  const refusal = token ? "That is not the server's token. It makes a new one each time that it starts." : "";
  throw Object.assign(new Error(response.status === 401 ? refusal : withoutOptions(detail)), { status: response.status, sheets });
}

function intercepted({ status }) {
  const remedy = status === 413 ? "It takes no file this large: split the file, or ask for its limit to be raised." : "Try again.";
  return new Error(`A proxy or gateway answered in place of graphnlp, with status ${status}. ${remedy}`);
}

export async function call(path, body) {
  const response = await send(path, body);
  return response.json().catch(() => Promise.reject(intercepted(response)));
}

export async function download(path, body) {
  const response = await send(path, body);
  const name = response.headers.get("Content-Disposition")?.split("UTF-8''")[1];
  if (!name) throw intercepted(response);
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
