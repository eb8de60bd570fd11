// Hold a name's write lock until this transaction ends. Readers are not held up.
MERGE (graph:GraphNLP {name: $graph})
SET graph.locked = true
WITH count(*) AS waited
// No row, if the writer that was waited for removed the graph.
MATCH (held:GraphNLP {name: $graph, locked: true})
REMOVE held.locked
RETURN held.name AS name
