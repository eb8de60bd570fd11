// Reserve a range of ids for a new version of a graph, if no other version has it.
MERGE (claim:GraphNLPVersion {slot: $slot})
ON CREATE SET claim.graph = $graph, claim.version = $version, claim.since = datetime()
RETURN claim.version = $version AS claimed
