// Every edge, whoever made it.
MATCH (start)-[edge]->(end)
RETURN elementId(start), elementId(end), type(edge), properties(edge)
