// Lists the comments behind a number. Their words only ever become text nodes.
const byId = (id) => document.getElementById(id);
const comments = JSON.parse(byId("comments").textContent).map(
  ([number, period, group, label, probability, question, text, evidence, topics, phrases]) =>
    ({ number, period, group, label, probability, question, text, evidence, topics, phrases }),
);
let waiting = [];

function matches(comment, { period, group, label, topic, phrase }) {
  const fits = (wanted, value) => wanted === undefined || [wanted].flat().includes(value);
  const labelled = topic === undefined
    ? fits(label, comment.label)
    : comment.topics.some(([name, own]) => name === topic && fits(label, own));
  const worded = phrase === undefined || comment.phrases.flat().includes(phrase);
  return labelled && worded && fits(period, comment.period) && fits(group, comment.group);
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function highlighted({ text, evidence }) {
  const quotes = evidence.split(byId("comments").dataset.between).filter(Boolean).sort((a, b) => b.length - a.length);
  if (!quotes.length) return [text];
  const literal = quotes.map((quote) => quote.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pieces = text.split(new RegExp(`(?<!\\p{L})(${literal})(?!\\p{L})`, "u"));
  return pieces.map((piece, index) => (index % 2 ? element("mark", piece) : piece));
}

function quoted(comment) {
  const { label, probability, period, group, question, number } = comment;
  const sure = probability > 0.99 ? ">99" : Math.round(100 * probability);
  const facts = [`${label} ${sure}%`, period, group, question, `comment ${number}`];
  const footer = element("footer", facts.filter(Boolean).join(" · "));
  const quote = element("blockquote", element("p", ...highlighted(comment)), footer);
  quote.classList.toggle("positive", label === byId("comments").dataset.positive);
  return quote;
}

function showMore() {
  byId("list").append(...waiting.splice(0, 100).map(quoted));
  byId("more").hidden = !waiting.length;
}

function list(filter, count) {
  waiting = comments.filter((comment) => matches(comment, filter));
  const named = (value) => (Array.isArray(value) ? `${value[0]} to ${value.at(-1)}` : value || "blank");
  const terms = Object.entries(filter).map(([column, value]) => `${column}: ${named(value)}`).join(", ");
  const sheet = filter.topic ? "Comment topics" : filter.phrase ? "Comment phrases" : "Comments";
  const total = `${count.toLocaleString("en-GB")} comment${count === 1 ? "" : "s"}`;
  byId("list-title").textContent = terms ? `${total} (${terms})` : total;
  byId("list-note").textContent = waiting.length < count
    ? `This page has room for ${waiting.length.toLocaleString("en-GB")} of them, chosen at random. `
      + `For all, see the sheet “${sheet}”${terms && `, filtered by ${terms}`}.`
    : "";
  byId("list").replaceChildren();
  showMore();
  document.querySelector("dialog").showModal();
}

byId("more").addEventListener("click", showMore);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-filter]");
  if (!link) return;
  event.preventDefault();
  list(JSON.parse(link.dataset.filter), Number(link.dataset.count));
});
