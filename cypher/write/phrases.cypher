// Phrases whose parents are stored already, with their edges from those and to labels.
UNWIND range(0, size($ids) - 1) AS i
MATCH (prefix:Pattern {graphnlp_id: $prefixes[i]})
  USING INDEX SEEK prefix:Pattern(graphnlp_id)
MATCH (suffix:Pattern {graphnlp_id: $suffixes[i]})
  USING INDEX SEEK suffix:Pattern(graphnlp_id)
CREATE (node:Pattern:$($leanings[i]) {
         graphnlp_id: $ids[i], name: $names[i], comments: $comments[i], by_label: $by_label[i],
         in_base: $in_base[i], lr: $highest[i]
       }),
       (prefix)-[:EXTENDS {step: $steps[i], rows: $rows[i], side: "right", word: $last_words[i]}]->(node),
       (suffix)-[:EXTENDS {side: "left", word: $first_words[i]}]->(node)
WITH collect(node) AS nodes
WITH nodes, COLLECT {
  MATCH (label:Label) WHERE $first <= label.graphnlp_id < $stop
  RETURN label ORDER BY label.graphnlp_id
} AS labels
UNWIND range(0, size($sources) - 1) AS k
WITH nodes[$sources[k]] AS node, labels[$targets[k]] AS label, k
CREATE (node)-[:INDICATES {count: $counts[k], lr: $ratios[k], weight: $weights[k]}]->(label)
