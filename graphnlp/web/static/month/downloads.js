// Downloading the workbook and the report.

import { byId, reportingTo, whileBusy } from "../dom.js";
import { onEntering } from "../views.js";
import { fetchFile, file } from "./file.js";

function offer(form, action, choices) {
  form.onsubmit = reportingTo(form.querySelector("[role=alert]"), ({ submitter }) =>
    whileBusy(submitter, "Writing it…", () => fetchFile(action, choices(form.elements, submitter))));
}

offer(byId("workbook"), "/workbook", () => ({}));
offer(byId("report"), "/report", ({ title, comments, date_order }, button) =>
  ({ kind: button.value, title: title.value, comments: comments.checked, date_order: date_order.value || null }));

onEntering("download", () => (byId("date-order").hidden = !file.roles.date));
