// The commonest phrases that are one word longer than any of these.
UNWIND $nodes AS node
MATCH (parent:Pattern {graphnlp_id: $first + node})-[:EXTENDS]->(child:Pattern)
  USING INDEX SEEK parent:Pattern(graphnlp_id)
WITH DISTINCT child
ORDER BY child.comments DESC, child.graphnlp_id LIMIT $most
WITH collect(child.graphnlp_id - $first) AS nodes
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, nodes
