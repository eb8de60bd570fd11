// One level of a batch's walk: where each of these distinct steps leads.
// A step is one number, made of a parent and a word, so taking it is one index seek. Expanding the
// parent instead would read the thousands of children of "the".
UNWIND $steps AS step
MATCH ()-[edge:EXTENDS {step: step}]->(child)
  USING INDEX SEEK edge:EXTENDS(step)
WITH collect(step) AS steps, collect(child.graphnlp_id) AS nodes,
     collect(child.weights) AS weights,
     collect(CASE WHEN $evidence THEN child.counts END) AS counts
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, steps, nodes, weights, counts
