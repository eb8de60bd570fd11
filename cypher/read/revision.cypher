// A graph's current revision, with its lessons if they are not those of revision $known.
MATCH (graph:Graph:GraphNLP {name: $graph})
RETURN graph.format AS format, graph.slot AS slot, graph.version AS version,
       graph.revision AS revision,
       CASE WHEN graph.revision <> $known THEN graph.lessons END AS lessons
