// Names with a version that is not current, and is old enough that its writer may have died.
MATCH (claim:GraphNLPVersion)
WHERE claim.since < datetime() - duration({minutes: 1})
  AND NOT EXISTS { (graph:GraphNLP {name: claim.graph}) WHERE graph.version = claim.version }
RETURN DISTINCT claim.graph AS name
