// Copies of nodes, and the id that each has in its new database.
UNWIND $rows AS row
CREATE (node:$(row[1])) SET node = row[2]
RETURN collect([row[0], elementId(node)]) AS ids
