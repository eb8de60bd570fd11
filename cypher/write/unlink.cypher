// Remove a graph for its readers. Its version is swept away afterwards.
MATCH (graph:GraphNLP {name: $graph})
DETACH DELETE graph
