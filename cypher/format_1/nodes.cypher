// A page of a format 1 graph's nodes.
CALL () {
  MATCH (node:Pattern) WHERE $first <= node.graphnlp_id < $stop RETURN node, node.name AS name
  UNION ALL
  MATCH (node:Cue) WHERE $first <= node.graphnlp_id < $stop RETURN node, "" AS name
}
WITH collect([
  node.graphnlp_id,
  name,
  head([(suffix)-[:EXTENDS {side: "left"}]->(node) | suffix.graphnlp_id]),
  head([()-[edge:EXTENDS {side: "right"}]->(node) | edge.step]),
  node.weights,
  node.counts
]) AS nodes
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, nodes
