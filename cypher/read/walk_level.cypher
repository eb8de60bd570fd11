// One level of a batch's walk: where each of these distinct steps leads.
// A step is one number, made of a parent and a word, so taking it is one index seek. Expanding the
// parent instead would read the thousands of children of "the".
UNWIND $steps AS step
MATCH ()-[edge:EXTENDS {step: step}]->()
  USING INDEX SEEK edge:EXTENDS(step)
WITH collect(edge.rows) AS rows
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, rows
