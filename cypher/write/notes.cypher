// Show lessons on the phrases that they bear on. Verdicts go by the graph's own list of lessons.
UNWIND $changes AS change
MATCH (phrase:Pattern {graphnlp_id: $first + change.node})
  USING INDEX SEEK phrase:Pattern(graphnlp_id)
WITH phrase, [note IN coalesce(phrase.lessons, []) WHERE NOT note IN change.lost] + change.gained AS notes
SET phrase:Taught, phrase.lessons = notes
WITH phrase WHERE notes = []
REMOVE phrase:Taught, phrase.lessons
