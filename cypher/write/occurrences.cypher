// Edges from content words to the training comments that hold them.
UNWIND range(0, size($words) - 1) AS i
MATCH (word:Pattern {graphnlp_id: $words[i]})
UNWIND $comments[i] AS id
MATCH (comment:Comment {graphnlp_id: id})
CREATE (word)-[:OCCURS_IN]->(comment)
