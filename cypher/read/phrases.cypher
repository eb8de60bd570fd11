// These phrases, each with its counts, and its parents: less its last word, then less its first.
UNWIND $nodes AS node
MATCH (phrase:Pattern {graphnlp_id: $first + node})
  USING INDEX SEEK phrase:Pattern(graphnlp_id)
WITH collect([
  node,
  phrase.name,
  phrase.comments,
  [(phrase)-[edge:INDICATES]->(label) | [label.graphnlp_id - $first, edge.count]],
  COLLECT {
    MATCH (parent)-[edge:EXTENDS]->(phrase)
    RETURN parent.graphnlp_id - $first ORDER BY edge.side DESC
  }
]) AS phrases
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, phrases
