// Numbers and statuses in words.

export const number = (value) => value.toLocaleString("en-GB");
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => (share > 0.995 ? "over 99%" : `${Math.round(share * 100)}%`);
export const counted = (counts) =>
  Object.entries(counts).map(([label, count]) => `${number(count)} ${label}`).join(", ");

// A note that only says which comments were counted is shown with the counts.
export const grammarNote = ({ note }) => (note.startsWith("counted ") ? "" : note);

export const WHY_NO_LABEL = {
  "no-comment": "This is not a comment",
  "no-evidence": "No words that the graph knows",
  "other-language": "Written in another language",
};

// The server's messages are the command line's too. Here, a remedy that names an option is no help.
export const withoutOptions = (message) => message.replace(/[.:] (?:(?:If|To) [^.]*, g|G|g)ive --[a-z].*$/, ".");
