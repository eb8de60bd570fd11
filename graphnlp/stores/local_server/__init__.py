"""A Neo4j Community server on this machine, with its Browser and without Docker."""
