// A version's labels, each in the colour of the phrases that lean to it.
FOREACH (label IN $labels |
  CREATE (:Label:$(label.leans) {
    graphnlp_id: label.id, name: label.name, comments: label.comments
  }))
