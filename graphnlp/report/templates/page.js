// Lists the comments behind a number. Their words only ever become text nodes.
const byId = (id) => document.getElementById(id);
const [report, rows] = JSON.parse(byId("comments").textContent);
const comments = rows.map((cells) => Object.fromEntries(report.columns.map((name, at) => [name, cells[at]])));
let waiting = [];

// `when` is the first and last period. With a topic, the label is the topic's own.
function matches(comment, { when, topic, label, phrase, flag, ...cells }) {
  const flags = comment.flags.split("|");
  return (flag || cells.reason || comment.label)
    && (!when || (when[0] <= comment.when && comment.when <= when[1]))
    && (!label || label === labelOf(comment, topic))
    && (!phrase || comment.phrases.flat().includes(phrase))
    && (!flag || (flag === "any" ? report.urgent : [flag]).some((name) => flags.includes(name)))
    && Object.entries(cells).every(([column, value]) => comment[column] === value);
}

function labelOf(comment, topic) {
  return topic ? comment.topics.find(([name]) => name === topic)?.[1] : comment.label;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function highlighted({ text, evidence }) {
  const quotes = evidence.split(report.between).filter(Boolean).sort((a, b) => b.length - a.length);
  if (!quotes.length) return [text];
  const literal = quotes.map((quote) => quote.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pieces = text.split(new RegExp(`(?<!\\p{L})(${literal})(?!\\p{L})`, "u"));
  return pieces.map((piece, index) => (index % 2 ? element("mark", piece) : piece));
}

function verdict(comment, topic) {
  if (topic) return `${labelOf(comment, topic)} on ${topic}`;
  if (!comment.probability) return comment.label || comment.reason;
  return `${comment.label} ${comment.probability > 0.99 ? ">99" : Math.round(100 * comment.probability)}%`;
}

function quoted(comment, topic) {
  const flags = comment.flags.split("|").map((flag) => report.flagNames[flag]);
  const facts = [...flags, verdict(comment, topic), comment.period, comment.group, comment.question];
  const footer = element("footer", [...facts, `comment ${comment.comment}`].filter(Boolean).join(" · "));
  // The evidence is for the comment's label, so it is not shown for another.
  const words = labelOf(comment, topic) === comment.label ? highlighted(comment) : [comment.text];
  const quote = element("blockquote", element("p", ...words), footer);
  quote.classList.toggle("positive", labelOf(comment, topic) === report.positive);
  return quote;
}

function showMore() {
  byId("list").append(...waiting.splice(0, 100).map((make) => make()));
  byId("more").hidden = !waiting.length;
}

function described({ when, flag, recent, ...cells }) {
  const months = when && [report.periods[when[0]].split(" to ")[0], report.periods[when[1]].split(" to ").at(-1)];
  return [
    ...Object.entries(cells).map(([column, value]) => `${column}: ${value}`),
    months && `period: ${[...new Set(months)].join(" to ")}`,
    flag && `flag: ${report.flagNames[flag] ?? "any urgent one"}`,
  ].filter(Boolean).join(", ");
}

function list(filter, count) {
  waiting = comments.filter((comment) => matches(comment, filter)).map((comment) => () => quoted(comment, filter.topic));
  const terms = described(filter);
  const sheet = filter.topic ? "Comment topics" : filter.phrase ? "Comment phrases" : filter.reason ? "Unlabelled comments" : "Comments";
  const total = `${count.toLocaleString("en-GB")} comment${count === 1 ? "" : "s"}`;
  byId("list-title").textContent = terms ? `${total} (${terms})` : total;
  byId("list-note").textContent = waiting.length < count
    ? `This page has room for ${waiting.length.toLocaleString("en-GB")} of them, chosen at random. `
      + `For all, see the sheet “${sheet}”${terms && `, filtered by ${terms}`}.`
    : "";
  byId("list").replaceChildren();
  showMore();
  const dialog = document.querySelector("dialog");
  dialog.showModal();
  dialog.scrollTop = 0;
}

byId("more").addEventListener("click", showMore);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-filter]");
  if (!link) return;
  event.preventDefault();
  list(JSON.parse(link.dataset.filter), Number(link.dataset.count));
});
