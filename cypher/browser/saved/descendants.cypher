// Descendants
// The commonest longer phrases that hold this one. Change the words on the next line.
WITH "default" AS graph, "happy" AS words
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
MATCH (phrase)-[:EXTENDS*0..5]->(descendant:Pattern)
WITH DISTINCT descendant ORDER BY descendant.comments DESC, size(descendant.name) LIMIT 16
WITH collect(descendant) AS shown UNWIND shown AS phrase
RETURN phrase, [path = (parent)-[:EXTENDS]->(phrase) WHERE parent IN shown | path] AS parents
