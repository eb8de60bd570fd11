// Comments behind a phrase
// Each label's total, and five of its comments. Change the words on the next line.
WITH "default" AS graph, "the car park" AS words
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (spellings:Section {graphnlp_id: root.graphnlp_id}) USING INDEX SEEK spellings:Section(graphnlp_id)
WITH root, COLLECT {
  UNWIND split(replace(replace(toLower(words), "’", "'"), "-", " "), " ") AS form
  WITH split(spellings.text, "\n" + form + "=")[1] AS entry WHERE form <> ""
  UNWIND split(split(left(coalesce(entry, "0"), 200), ";")[0], " ") AS word
  RETURN toInteger(word)
} AS numbers
WITH root, numbers, reduce(node = root, word IN numbers | head(COLLECT {
  MATCH ()-[edge:EXTENDS {step: node.graphnlp_id * 16777216 + word}]->(child) USING INDEX SEEK edge:EXTENDS(step)
  RETURN child
})) AS phrase WHERE phrase <> root
MATCH (comment:Comment) WHERE root.graphnlp_id <= comment.graphnlp_id < root.graphnlp_id + 134217728
WITH numbers, comment, comment.graphnlp_words AS held WHERE all(word IN numbers WHERE word IN held)
  AND any(i IN range(0, size(held) - 1) WHERE held[i..i + size(numbers)] = numbers)
WITH comment ORDER BY comment.graphnlp_id
WITH coalesce(head([(comment)-[:LABELLED]->(label) | label.name]), "no label") AS label, collect(comment.text) AS texts
WITH collect({label: label, texts: texts}) AS groups, sum(size(texts)) AS everyone
UNWIND groups AS group
UNWIND group.texts[..5] AS comment
WITH * ORDER BY size(group.texts) DESC, group.label, size(comment)
RETURN group.label AS label, size(group.texts) + " of " + everyone AS total, comment
