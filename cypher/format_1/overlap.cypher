// For each of these words of a format 1 graph, the training comments that hold it.
UNWIND $words AS number
MATCH (word:Pattern {graphnlp_id: $first + number})-[:OCCURS_IN]->(comment)
  USING INDEX SEEK word:Pattern(graphnlp_id)
WITH number, collect(comment.graphnlp_id - $first) AS holders
WITH collect(number) AS words, collect(holders) AS comments
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, words, comments
