// Comments behind a phrase
// Training comments that spell the phrase out. Change the words on the next line.
WITH "default" AS graph, "the car park" AS words
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (phrase:Pattern {name: toLower(words)})
  USING INDEX SEEK phrase:Pattern(graphnlp_id)
WHERE root.graphnlp_id < phrase.graphnlp_id < root.graphnlp_id + 134217728
WITH DISTINCT root, phrase
MATCH (root)-[edges:EXTENDS*1..6 {side: "right"}]->(phrase)
// A step ends in its word's number, and a word's node lists the forms that people wrote.
WITH root, COLLECT {
  UNWIND edges AS edge
  MATCH (word:Pattern {graphnlp_id: root.graphnlp_id + edge.step % 16777216})
    USING INDEX SEEK word:Pattern(graphnlp_id)
  RETURN reduce(any = "(?!)", form IN word.forms | any + "|\\Q" + form + "\\E")
} AS spellings
WITH root, reduce(run = "", word IN spellings | run + "[\\s-]*\\b(" + word + ")\\b") AS run
MATCH (comment:Comment)
  USING INDEX SEEK comment:Comment(graphnlp_id)
WHERE root.graphnlp_id <= comment.graphnlp_id < root.graphnlp_id + 134217728
  AND comment.text =~ "(?isU).*" + run + ".*"
RETURN comment.label AS label, comment.text AS comment LIMIT 25
