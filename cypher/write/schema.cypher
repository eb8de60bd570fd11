// Everything that graphnlp stores has a label or a property of its own, so it can share a database.
CREATE CONSTRAINT graphnlp_name IF NOT EXISTS FOR (n:GraphNLP) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT graphnlp_slot IF NOT EXISTS FOR (n:GraphNLPVersion) REQUIRE n.slot IS UNIQUE;
CREATE INDEX graphnlp_pattern IF NOT EXISTS FOR (n:Pattern) ON n.graphnlp_id;
CREATE INDEX graphnlp_cue IF NOT EXISTS FOR (n:Cue) ON n.graphnlp_id;
CREATE INDEX graphnlp_comment IF NOT EXISTS FOR (n:Comment) ON n.graphnlp_id;
CREATE INDEX graphnlp_label IF NOT EXISTS FOR (n:Label) ON n.graphnlp_id;
CREATE INDEX graphnlp_section IF NOT EXISTS FOR (n:Section) ON n.graphnlp_id;
CREATE INDEX graphnlp_step IF NOT EXISTS FOR ()-[e:EXTENDS]-() ON e.step
