// What the norms of the labels' phrase vectors are made from: each label's sum of squared counts,
// apart for the phrases that one label has, that two have, and so on.
MATCH (phrase:Pattern) WHERE $first < phrase.graphnlp_id < $stop
WITH phrase.counts[..$labels] AS counts
WITH counts, size([count IN counts WHERE count > 0]) AS spread WHERE spread > 0
UNWIND range(0, $labels - 1) AS label
WITH spread, label, sum(counts[label] * counts[label]) AS squares
WITH collect([spread, label, squares]) AS sums
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, sums
