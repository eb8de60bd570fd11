// Phrases that flip their parent
// One more word turns the phrase to another label, as in happy -> knife happy.
WITH "default" AS graph
MATCH (:Graph:GraphNLP {name: graph})-[:ROOT]->(root)
MATCH (child:Pattern&!Neutral)
WHERE root.graphnlp_id < child.graphnlp_id < root.graphnlp_id + 134217728
MATCH path = (parent:!Neutral)-[:EXTENDS]->(child)
CALL (parent) { MATCH (parent)-[was:INDICATES]->() RETURN was ORDER BY was.lr DESC LIMIT 1 }
CALL (child) { MATCH (child)-[now:INDICATES]->() RETURN now ORDER BY now.lr DESC LIMIT 1 }
WITH * WHERE endNode(was) <> endNode(now)
RETURN parent.name AS parent, endNode(was).name AS parent_leans,
       child.name AS child, endNode(now).name AS child_leans, now.count AS comments, path
ORDER BY now.lr DESC, was.lr DESC, child LIMIT 10
