// Copies of edges, between nodes that are copied already.
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[1]
CREATE (start)-[edge:$(row[2])]->(end) SET edge = row[3]
