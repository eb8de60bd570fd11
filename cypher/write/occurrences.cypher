// Edges from content words to the training comments that hold them.
UNWIND range(0, size($words) - 1) AS i
MATCH (word:Pattern {graphnlp_id: $words[i]})
  USING INDEX SEEK word:Pattern(graphnlp_id)
UNWIND $comments[i] AS id
MATCH (comment:Comment {graphnlp_id: id})
  USING INDEX SEEK comment:Comment(graphnlp_id)
CREATE (word)-[:OCCURS_IN]->(comment)
