// Longest paths of a comment
// The first row decides, as in --method longest-phrase. It lists the words that could not be read.
// In Browser, first run:  :param {graph: "default", text: "The nurses were very kind"}
WITH $graph AS graph, $text AS text
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (spellings:Section {graphnlp_id: root.graphnlp_id}) USING INDEX SEEK spellings:Section(graphnlp_id)
// Set words apart by spaces. A mark that ends a phrase becomes a full stop.
WITH root, spellings, " " + replace(replace(toLower(text), "’", "'"), "`", "'") + " " AS text
WITH root, spellings, [i IN range(0, size(text) - 1) | substring(text, i, 1)] AS characters
WITH root, spellings, reduce(spaced = " ", i IN range(1, size(characters) - 2) | spaced + head([
  around IN [characters[i - 1] + characters[i] + characters[i + 1]] | CASE
    WHEN around =~ "(?sU).[\\p{L}\\p{N}\\p{M}].|\\w['&]\\w|\\d[.,:/]\\d" THEN characters[i]
    WHEN characters[i - 2] + around + characters[i + 2] =~ "\\W[a-z]\\.[a-z]\\W" THEN ""
    WHEN around =~ "(?s).[\\p{So}&]." THEN " " + characters[i] + " "
    WHEN around =~ "(?sU).[.,;:!?…–—-]." AND NOT around =~ "(?U)\\w-\\w" THEN " . "
    ELSE " "
  END
])) AS spaced
WITH root, spellings, reduce(
  joined = spaced, title IN split("dr drs mr mrs ms prof eg ie vs approx", " ") |
  replace(joined, " " + title + " . ", " " + title + " ")
) AS spaced
// Look each one up, with its apostrophe or without.
WITH root, COLLECT {
  UNWIND [form IN split(spaced, " ") WHERE form <> ""] AS form
  WITH form, coalesce(split(spellings.text, "\n" + form + "=")[1],
                      split(spellings.text, "\n" + replace(form, "'", "") + "=")[1], "0") AS entry
  UNWIND split(split(left(entry, 200), ";")[0], " ") AS word
  RETURN {form: form, word: toInteger(word)}
} AS tokens
// From each word, step down the hierarchy for as long as the next word extends the phrase.
WITH COLLECT {
  UNWIND tokens AS token WITH token WHERE token.word = 0 AND token.form <> "."
  RETURN DISTINCT token.form
} AS unread, [start IN range(0, size(tokens) - 1) | [
  node IN tail(reduce(path = [root], token IN tokens[start..start + 6] | path + [head(COLLECT {
    WITH last(path).graphnlp_id * 16777216 + token.word AS step
    MATCH ()-[edge:EXTENDS {step: step}]->(child) USING INDEX SEEK edge:EXTENDS(step)
    RETURN child
  })])) WHERE node IS NOT NULL
]] AS paths
WITH unread, COLLECT {
  UNWIND range(0, size(paths) - 1) AS start
  WITH start, paths[start] AS path, last(paths[start]) AS phrase
  WHERE path <> [] AND (start = 0 OR size(paths[start - 1]) <= size(path))
  OPTIONAL MATCH (phrase)-[edge:INDICATES]->()
  WITH start, path, phrase, coalesce(max(edge.lr), 1) AS lr
  RETURN {start: start, path: path, phrase: phrase} ORDER BY size(path) DESC, round(log(lr), 12) DESC, start
} AS matches
UNWIND range(0, size(matches[1..])) AS i
WITH matches[i] AS found, CASE WHEN i = 0 THEN unread ELSE [] END AS unread
RETURN found.phrase.name AS phrase,
       head(COLLECT {
         WITH found.phrase AS phrase MATCH (phrase)-[edge:INDICATES]->(label)
         RETURN label.name ORDER BY edge.lr DESC, label.graphnlp_id
       }) AS label,
       found.phrase.lr AS lr,
       found.phrase.by_label AS comments,
       [node IN found.path | node.name] AS path,
       unread
