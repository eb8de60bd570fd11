// Descendants
// The commonest longer phrases that hold this one. Change the words on the next line.
WITH "default" AS graph, "happy" AS words
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (phrase:Pattern {name: toLower(words)})
WHERE root.graphnlp_id < phrase.graphnlp_id < root.graphnlp_id + 134217728
MATCH (phrase)-[:EXTENDS*0..5]->(descendant:Pattern)
WITH DISTINCT descendant
ORDER BY reduce(sum = 0, count IN descendant.counts | sum + count) DESC, size(descendant.name)
LIMIT 25
WITH collect(descendant) AS shown UNWIND shown AS phrase
RETURN phrase, [path = (parent)-[:EXTENDS]->(phrase) WHERE parent IN shown | path] AS parents
