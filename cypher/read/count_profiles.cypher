// Each distinct list of labels and counts, and how many phrases have it. The root is node $first.
MATCH (phrase:Pattern) WHERE $first < phrase.graphnlp_id < $stop AND phrase.name <> ""
WITH [(phrase)-[edge:INDICATES]->(label) | [label.graphnlp_id - $first, edge.count]] AS profile
WITH profile, count(*) AS size
WITH collect(profile) AS profiles, collect(size) AS sizes
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, profiles, sizes
