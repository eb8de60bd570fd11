// Starting the page: signing in, and returning to where the tab was.

import { resumeComment } from "./comment/forms.js";
import { showFamily } from "./comment/phrases.js";
import { byId, reportingTo } from "./dom.js";
import { currentGraph } from "./graph.js";
import "./month/checking.js";
import "./month/correcting.js";
import "./month/downloads.js";
import { allowed } from "./month/file.js";
import { resumeFile } from "./month/opening.js";
import { signIn, signInByLink } from "./server.js";
import { show, view } from "./views.js";

const start = reportingTo(byId("unopened"), async () => {
  try {
    await currentGraph();
    await resumeFile();
  } finally {
    show(allowed(history.state?.view));
    if (!byId("unlock").hidden) byId("token").focus();
  }
  await resumeComment();
});

byId("unlock").onsubmit = (event) => {
  signIn(byId("token").value);
  return start(event);
};

onhashchange = () => signInByLink() && start();
onpopstate = () => {
  show(allowed(history.state?.view));
  if (["start", "comment"].includes(view)) showFamily();
};

signInByLink();
start();
