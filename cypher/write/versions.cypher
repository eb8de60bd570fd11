// A name's versions other than its current one: replaced, or left by a writer that failed.
MATCH (claim:GraphNLPVersion {graph: $graph})
WHERE NOT EXISTS { (graph:GraphNLP {name: $graph}) WHERE graph.version = claim.version }
RETURN claim.slot AS slot, claim.version AS version
