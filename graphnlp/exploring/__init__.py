"""Looking at the hierarchy: from Python, in a terminal, and in Neo4j Browser."""
