// Phrases of one word, with their edges to labels.
UNWIND range(0, size($ids) - 1) AS i
CREATE (node:Pattern:$($leanings[i]) {
  graphnlp_id: $ids[i], name: $names[i], comments: $comments[i], by_label: $by_label[i],
  in_base: $in_base[i], lr: $highest[i], forms: $forms[i]
})
WITH collect(node) AS nodes
WITH nodes, COLLECT {
  MATCH (label:Label) WHERE $first <= label.graphnlp_id < $stop
  RETURN label ORDER BY label.graphnlp_id
} AS labels
UNWIND range(0, size($sources) - 1) AS k
WITH nodes[$sources[k]] AS node, labels[$targets[k]] AS label, k
CREATE (node)-[:INDICATES {count: $counts[k], lr: $ratios[k], weight: $weights[k]}]->(label)
