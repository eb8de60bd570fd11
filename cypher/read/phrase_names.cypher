// These phrases as people wrote them.
UNWIND $phrases AS id
MATCH (phrase:Pattern {graphnlp_id: id})
WITH collect([id, phrase.name]) AS names
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, names
