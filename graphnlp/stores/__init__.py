"""Where graphs are kept: in memory, in a local file, or in Neo4j."""
