// The longest matching descendant paths of one comment, with each phrase's counts and ratios.
// In Browser, first run:  :param {graph: "default", text: "The nurses were very kind"}
// It reads words as they are spelt. The product also expands contractions and mends spelling.
MATCH (graph:Graph:GraphNLP {name: $graph})-[:ROOT]->(root)
WITH graph, root,
     split(reduce(text = toLower($text), mark IN [".", ",", ";", ":", "!", "?"] |
                  replace(text, mark, " " + mark)), " ") AS typed
WITH graph, root, [form IN typed WHERE form <> ""] AS forms
MATCH (root)-[:EXTENDS]->(word) WHERE any(form IN word.forms WHERE form IN forms)
WITH graph, root, forms, collect(word) AS known
WITH graph, root, [form IN forms | head([word IN known WHERE form IN word.forms])] AS nodes
WITH graph, root, nodes, [node IN nodes | node.graphnlp_id - root.graphnlp_id] AS words
UNWIND range(0, size(words) - 1) AS start
WITH graph, start, words, nodes[start] AS one WHERE one IS NOT NULL
OPTIONAL MATCH ()-[e2:EXTENDS {step: one.graphnlp_id * 16777216 + words[start + 1]}]->(two)
  USING INDEX SEEK e2:EXTENDS(step)
OPTIONAL MATCH ()-[e3:EXTENDS {step: two.graphnlp_id * 16777216 + words[start + 2]}]->(three)
  USING INDEX SEEK e3:EXTENDS(step)
OPTIONAL MATCH ()-[e4:EXTENDS {step: three.graphnlp_id * 16777216 + words[start + 3]}]->(four)
  USING INDEX SEEK e4:EXTENDS(step)
OPTIONAL MATCH ()-[e5:EXTENDS {step: four.graphnlp_id * 16777216 + words[start + 4]}]->(five)
  USING INDEX SEEK e5:EXTENDS(step)
OPTIONAL MATCH ()-[e6:EXTENDS {step: five.graphnlp_id * 16777216 + words[start + 5]}]->(six)
  USING INDEX SEEK e6:EXTENDS(step)
WITH graph, start, [node IN [one, two, three, four, five, six] WHERE node IS NOT NULL] AS path
WITH graph, collect({start: start, stop: start + size(path), path: path}) AS matches
UNWIND matches AS found
WITH graph, found, last(found.path) AS phrase
WHERE none(other IN matches WHERE other.start < found.start AND other.stop >= found.stop)
RETURN found.start AS start,
       [node IN found.path | node.name] AS path,
       graph.labels AS labels,
       phrase.counts AS counts,
       [(phrase)-[edge:INDICATES]->(label) | {label: label.name, lr: edge.lr}] AS ratios
ORDER BY size(path) DESC, start
