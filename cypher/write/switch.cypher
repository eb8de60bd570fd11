// Make a fully loaded version the current one. Until this commits, readers see the old one.
MATCH (graph:GraphNLP {name: $graph}), (root:Pattern {graphnlp_id: $first})
  USING INDEX SEEK root:Pattern(graphnlp_id)
OPTIONAL MATCH (graph)-[old:ROOT]->()
DELETE old
CREATE (graph)-[:ROOT]->(root)
SET graph:Graph, graph += $properties, graph.revision = randomUUID()
