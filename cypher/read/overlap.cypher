// The overlap table: for each of these words, the training comments that hold it.
UNWIND $words AS word
MATCH ()-[edge:EXTENDS {step: $first * 16777216 + word}]->()
  USING INDEX SEEK edge:EXTENDS(step)
WITH collect(word) AS words, collect(coalesce(edge.comments, [])) AS comments
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, words, comments
