// The phrases that at least $least training comments hold. The root is node $first.
MATCH (phrase:Pattern) WHERE $first < phrase.graphnlp_id < $stop AND phrase.comments >= $least
  AND phrase.name <> ""
WITH collect(phrase.name) AS names
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, names
