// The phrases with the highest likelihood ratios for a label.
MATCH (target:Label {graphnlp_id: $first + $label})<-[edge:INDICATES]-(phrase)
  USING INDEX SEEK target:Label(graphnlp_id)
WHERE edge.count >= $fewest AND phrase.name <> ""
WITH phrase ORDER BY edge.lr DESC, phrase.graphnlp_id LIMIT $most
WITH collect(phrase.graphnlp_id - $first) AS nodes
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, nodes
