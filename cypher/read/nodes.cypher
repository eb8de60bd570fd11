// A page of a graph's phrases, for copying it.
MATCH (node:Pattern) WHERE $first <= node.graphnlp_id < $stop
WITH collect([
  node.graphnlp_id,
  node.name,
  head([(suffix)-[:EXTENDS {side: "left"}]->(node) | suffix.graphnlp_id]),
  head([()-[edge:EXTENDS {side: "right"}]->(node) | edge.rows])
]) AS nodes
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, nodes
