// Hold a name's write lock until this transaction ends. Readers are not held up.
MERGE (graph:GraphNLP {name: $graph})
SET graph.locked = true
REMOVE graph.locked
