// Lessons change no node or weight, so teaching writes only this.
MATCH (graph:Graph:GraphNLP {name: $graph})
SET graph.lessons = $lessons, graph.revision = randomUUID()
