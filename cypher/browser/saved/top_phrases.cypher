// Top phrases
// Each label's highest likelihood ratios, among phrases that three or more of its comments hold.
// A label that no comment has goes by the counts of the graph's base.
WITH "default" AS graph
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (label:Label) WHERE root.graphnlp_id <= label.graphnlp_id < root.graphnlp_id + 134217728
CALL (root, label) {
  MATCH (phrase)-[edge:INDICATES]->(label) WHERE edge.count >= 3
  RETURN phrase, edge.lr AS lr, phrase.by_label AS comments ORDER BY lr DESC, phrase.graphnlp_id LIMIT 10
  UNION ALL
  WITH root, label WHERE label.comments = 0
  MATCH (phrase:Pattern) WHERE root.graphnlp_id < phrase.graphnlp_id < root.graphnlp_id + 134217728
    AND any(leaning IN labels(label) WHERE leaning IN labels(phrase))
  RETURN phrase, phrase.lr AS lr, "base: " + phrase.in_base AS comments ORDER BY lr DESC, phrase.graphnlp_id LIMIT 10
}
RETURN label.name AS label, phrase.name AS phrase, comments, round(lr, 1) AS lr
