// Line of inheritance
// Every shorter phrase that this one grew from. Change the words on the next line.
WITH "default" AS graph, "the car park" AS words
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (phrase:Pattern {name: toLower(words)})
WHERE root.graphnlp_id < phrase.graphnlp_id < root.graphnlp_id + 134217728
MATCH path = (ancestor)-[:EXTENDS*0..5]->(phrase) WHERE ancestor <> root
RETURN path
