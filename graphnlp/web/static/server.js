// Requests to the server, with its token.

import { byId } from "./dom.js";
import { recall, remember } from "./memory.js";

export const signIn = (token) => remember("token", token.trim());

// The link that `graphnlp serve` prints ends in its token. Says whether the address held one.
export function signInByLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  signIn(token);
  history.replaceState(null, "", location.pathname);
  return true;
}

export async function call(path, body) {
  const token = recall("token");
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
  }).catch(() => {
    throw new Error("The server did not answer. Check that graphnlp serve is running.");
  });
  const content = await response.json().catch(() => null);
  if (!content || !(response.ok || content.detail)) {
    throw new Error(`A proxy or gateway answered in place of graphnlp, with status ${response.status}. Try again.`);
  }
  byId("unlock").hidden = response.status !== 401;
  if (response.status === 401) {
    throw new Error(token ? "That is not the server's token. It makes a new one each time that it starts." : "");
  }
  if (!response.ok) throw new Error(content.detail);
  return content;
}
