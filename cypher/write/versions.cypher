// Every version of a graph: the current one, and any that a failed writer left.
MATCH (claim:GraphNLPVersion {graph: $graph})
RETURN claim.slot AS slot, claim.version AS version
