// A version's root, the spellings that Browser's queries read by, and the sections for readers.
CREATE (:Pattern {graphnlp_id: $first, name: "{0} {1}"})
CREATE (:Section {graphnlp_id: $first, name: "spellings", text: $spellings})
FOREACH (section IN $sections | CREATE (node:Section) SET node = section)
