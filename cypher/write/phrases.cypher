// Phrases whose parents are stored already. A word's one parent is the root.
WITH COLLECT {
  MATCH (label:Label) WHERE $first <= label.graphnlp_id < $stop
  RETURN label ORDER BY label.graphnlp_id
} AS labels
UNWIND range(0, size($ids) - 1) AS i
MATCH (prefix:Pattern {graphnlp_id: $prefixes[i]})
  USING INDEX SEEK prefix:Pattern(graphnlp_id)
OPTIONAL MATCH (suffix:Pattern {graphnlp_id: $suffixes[i]})
  USING INDEX SEEK suffix:Pattern(graphnlp_id)
CREATE (prefix)-[:EXTENDS {side: "right", word: $last_words[i], step: $steps[i]}]->
       (node:Pattern:$($leanings[i]) {
         graphnlp_id: $ids[i], weights: $weights[i], counts: $counts[i], name: $names[i],
         forms: $forms[i]
       })
FOREACH (parent IN CASE WHEN suffix IS NULL THEN [] ELSE [suffix] END |
  CREATE (parent)-[:EXTENDS {side: "left", word: $first_words[i]}]->(node))
WITH node, labels, i
UNWIND [k IN range(0, size(labels) - 1) WHERE $counts[i][k] > 0] AS k
WITH node, labels[k] AS label, i, k
CREATE (node)-[:INDICATES {count: $counts[i][k], lr: $ratios[i][k], weight: $effects[i][k]}]->(label)
