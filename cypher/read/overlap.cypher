// The overlap table: for each of these words, the training comments that hold it.
UNWIND $words AS id
MATCH (word:Pattern {graphnlp_id: id})-[:OCCURS_IN]->(comment)
  USING INDEX SEEK word:Pattern(graphnlp_id)
WITH id, collect(comment.graphnlp_id - $first) AS holders
WITH collect(id - $first) AS words, collect(holders) AS comments
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, words, comments
