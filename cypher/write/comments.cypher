// Training comments, each linked to its label.
UNWIND range(0, size($comments) - 1) AS i
CREATE (comment:Comment) SET comment = $comments[i]
WITH comment, i
CALL (comment, i) {
  MATCH (label:Label {graphnlp_id: $labels[i]})
    USING INDEX SEEK label:Label(graphnlp_id)
  CREATE (comment)-[:LABELLED]->(label)
}
