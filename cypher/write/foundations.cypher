// A version's root, its labels, and the sections that a reader fetches on opening it.
CREATE (:Pattern {graphnlp_id: $first, name: "{0} {1}"})
FOREACH (label IN $labels |
  CREATE (:Label:$(label.leans) {
    graphnlp_id: label.id, name: label.name, comments: label.comments
  }))
FOREACH (section IN $sections | CREATE (node:Section) SET node = section)
