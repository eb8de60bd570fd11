// These training comments.
UNWIND $comments AS id
MATCH (comment:Comment {graphnlp_id: id})
  USING INDEX SEEK comment:Comment(graphnlp_id)
WITH collect(properties(comment)) AS comments
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, comments
