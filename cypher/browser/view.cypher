// A phrase has the colour of the label that it leans to. A dark arrow adds a word.
MATCH (:Graph:GraphNLP)-[:ROOT]->(root:Pattern {graphnlp_id: $root})
  USING INDEX SEEK root:Pattern(graphnlp_id)
MATCH (phrase:Pattern) USING INDEX SEEK phrase:Pattern(graphnlp_id)
WHERE phrase.graphnlp_id IN [node IN $nodes | $root + node]
WITH collect(phrase) AS shown UNWIND shown AS phrase
RETURN phrase, [path = (parent)-[:EXTENDS]->(phrase) WHERE parent IN shown | path] AS parents,
  COLLECT { MATCH path = (phrase)-[edge:INDICATES]->() WHERE phrase.graphnlp_id - $root IN $focus
            RETURN path ORDER BY edge.lr DESC LIMIT $labels } AS labels
