// Top phrases
// Each label's highest likelihood ratios, among phrases that three or more of its comments hold.
WITH "default" AS graph
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (label:Label) WHERE root.graphnlp_id <= label.graphnlp_id < root.graphnlp_id + 134217728
CALL (label) {
  MATCH (phrase)-[edge:INDICATES]->(label) WHERE edge.count >= 3
  RETURN phrase, edge ORDER BY edge.lr DESC, phrase.graphnlp_id LIMIT 10
}
RETURN label.name AS label, phrase.name AS phrase, edge.count AS comments, round(edge.lr, 1) AS lr
