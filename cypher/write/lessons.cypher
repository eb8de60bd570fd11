// Lessons change no count or weight, so teaching writes only this and a few notes.
MATCH (graph:Graph:GraphNLP {name: $graph})
SET graph.lessons = $lessons, graph.revision = randomUUID()
