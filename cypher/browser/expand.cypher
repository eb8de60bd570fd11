// What a double click adds: a phrase's parents, labels and most useful longer phrases, or a
// label's most useful phrases. A count of -1 says that the node is of a graph since replaced.
OPTIONAL MATCH (node) WHERE elementId(node) = $element AND node.graphnlp_id = $id
RETURN CASE WHEN node IS NULL THEN -1 ELSE 0 END AS allNeighboursCount,
  [path = (parent)-[:EXTENDS]->(node) WHERE parent.comments IS NOT NULL | path] AS parents,
  COLLECT {
    MATCH path = (node)-[edge:INDICATES]->() RETURN path ORDER BY edge.lr DESC LIMIT 2
  } AS labels,
  COLLECT {
    MATCH path = (node)-[:EXTENDS]->(child) WHERE NOT elementId(child) IN $shown
    RETURN path ORDER BY child:Taught DESC, child:Neutral, child.comments * log(child.lr) DESC,
                         child.lr DESC, child.graphnlp_id LIMIT 10
  } AS children,
  COLLECT {
    MATCH path = (phrase)-[edge:INDICATES]->(node) WHERE NOT elementId(phrase) IN $shown
    RETURN path ORDER BY edge.count * log(edge.lr) DESC, phrase.graphnlp_id LIMIT 10
  } AS phrases
