// Patterns that are not plain phrases: they hold a mark, a question or a word's sentiment.
UNWIND range(0, size($ids) - 1) AS i
OPTIONAL MATCH (phrase:Pattern {graphnlp_id: $prefixes[i]})
  USING INDEX SEEK phrase:Pattern(graphnlp_id)
OPTIONAL MATCH (cue:Cue {graphnlp_id: $prefixes[i]})
  USING INDEX SEEK cue:Cue(graphnlp_id)
CREATE (node:Cue {graphnlp_id: $ids[i], weights: $weights[i], counts: $counts[i], name: $names[i]})
FOREACH (parent IN [parent IN [phrase, cue] WHERE parent IS NOT NULL] |
  CREATE (parent)-[:EXTENDS {side: "right", word: $last_words[i], step: $steps[i]}]->(node))
