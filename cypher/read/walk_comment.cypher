// One comment's whole walk. Each of $walks is up to six words, followed as far as the graph goes.
UNWIND $walks AS words
MATCH ()-[e2:EXTENDS {step: ($first + words[0]) * 16777216 + words[1]}]->(two)
OPTIONAL MATCH ()-[e3:EXTENDS {step: two.graphnlp_id * 16777216 + words[2]}]->(three)
OPTIONAL MATCH ()-[e4:EXTENDS {step: three.graphnlp_id * 16777216 + words[3]}]->(four)
OPTIONAL MATCH ()-[e5:EXTENDS {step: four.graphnlp_id * 16777216 + words[4]}]->(five)
OPTIONAL MATCH ()-[e6:EXTENDS {step: five.graphnlp_id * 16777216 + words[5]}]->(six)
UNWIND [edge IN [e2, e3, e4, e5, e6] WHERE edge IS NOT NULL] AS edge
WITH DISTINCT edge, endNode(edge) AS child
WITH collect(edge.step) AS steps, collect(child.graphnlp_id) AS nodes,
     collect(child.weights) AS weights,
     collect(CASE WHEN $evidence THEN child.counts END) AS counts
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, steps, nodes, weights, counts
