// One comment's whole walk. Each of $walks is up to six words, followed as far as the graph goes.
// Without the hints, stale statistics can make the planner read a whole index for each step.
UNWIND $walks AS words
MATCH ()-[e2:EXTENDS {step: ($first + words[0]) * 16777216 + words[1]}]->(two)
  USING INDEX SEEK e2:EXTENDS(step)
OPTIONAL MATCH ()-[e3:EXTENDS {step: two.graphnlp_id * 16777216 + words[2]}]->(three)
  USING INDEX SEEK e3:EXTENDS(step)
OPTIONAL MATCH ()-[e4:EXTENDS {step: three.graphnlp_id * 16777216 + words[3]}]->(four)
  USING INDEX SEEK e4:EXTENDS(step)
OPTIONAL MATCH ()-[e5:EXTENDS {step: four.graphnlp_id * 16777216 + words[4]}]->(five)
  USING INDEX SEEK e5:EXTENDS(step)
OPTIONAL MATCH ()-[e6:EXTENDS {step: five.graphnlp_id * 16777216 + words[5]}]->(six)
  USING INDEX SEEK e6:EXTENDS(step)
UNWIND [edge IN [e2, e3, e4, e5, e6] WHERE edge IS NOT NULL] AS edge
WITH DISTINCT edge
WITH collect(edge.rows) AS rows
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, rows
