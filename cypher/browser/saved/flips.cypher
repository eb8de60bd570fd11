// Phrases that flip their parent
// One more word turns the phrase to another label, as in happy -> knife happy.
WITH "default" AS graph
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (label:Label) WHERE root.graphnlp_id <= label.graphnlp_id < root.graphnlp_id + 134217728
WITH root, collect(label) AS labels
MATCH (child:Pattern&!Neutral)
WHERE root.graphnlp_id < child.graphnlp_id < root.graphnlp_id + 134217728
MATCH path = (parent:!Neutral)-[:EXTENDS]->(child)
WITH *, [phrase IN [parent, child] | head([
  label IN labels WHERE any(leaning IN labels(label) WHERE leaning IN labels(phrase)) | label.name
])] AS leans
WHERE leans[0] <> leans[1]
WITH * ORDER BY child.lr DESC, parent.lr DESC, child.name LIMIT 6
RETURN parent.name AS parent, leans[0] AS parent_leans, child.name AS child,
       leans[1] AS child_leans, child.by_label AS comments, path
