"""The graph in Neo4j. Every query is a file in cypher/."""
