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
MATCH (phrase)-[edge:INDICATES]->(label)
CALL (numbers, label) {
  MATCH (label)<-[:LABELLED]-(comment)
  WITH comment, comment.graphnlp_words AS held WHERE all(word IN numbers WHERE word IN held)
    AND any(i IN range(0, size(held) - 1) WHERE held[i..i + size(numbers)] = numbers)
  RETURN comment ORDER BY size(held), comment.graphnlp_id LIMIT 5
}
RETURN label.name AS label, edge.count + " of " + phrase.comments AS total, comment.text AS comment
ORDER BY edge.count DESC, label, size(comment)
