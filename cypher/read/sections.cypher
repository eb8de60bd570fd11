// A graph's settings, totals and one-word vocabulary. Those named in $without come without data.
MATCH (section:Section) WHERE $first <= section.graphnlp_id < $stop AND section.dtype IS NOT NULL
WITH collect(section {
  .name, .dtype, .shape, data: CASE WHEN NOT section.name IN $without THEN section.data END
}) AS sections
// Last, so that an unchanged version vouches for everything read above.
OPTIONAL MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.version AS version, graph.revision AS revision, sections
