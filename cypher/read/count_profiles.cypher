// Each distinct list of counts by label, and how many phrases have it. The root is node $first.
MATCH (phrase:Pattern) WHERE $first < phrase.graphnlp_id < $stop
WITH phrase.counts[..$labels] AS profile, count(*) AS size
WITH collect(profile) AS profiles, collect(size) AS sizes
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, profiles, sizes
