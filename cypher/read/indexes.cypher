// graphnlp's own indexes, with those behind its constraints.
SHOW INDEXES YIELD name, state WHERE name STARTS WITH "graphnlp_"
RETURN name, state = "ONLINE" AS online
