// The root's edge to each word. That to a content word lists the comments that hold it.
MATCH (root:Pattern {graphnlp_id: $first})
  USING INDEX SEEK root:Pattern(graphnlp_id)
UNWIND range(0, size($words) - 1) AS i
MATCH (word:Pattern {graphnlp_id: $first + $words[i]})
  USING INDEX SEEK word:Pattern(graphnlp_id)
CREATE (root)-[:EXTENDS {
  side: "right", word: word.name, step: $first * 16777216 + $words[i], comments: $comments[i]
}]->(word)
