// A graph's settings, totals and one-word vocabulary.
MATCH (section:Section) WHERE $first <= section.graphnlp_id < $stop
WITH collect(section {.name, .dtype, .shape, .data}) AS sections
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, sections
