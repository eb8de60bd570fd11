// The number of nodes and edges in the whole database.
RETURN COUNT { () } + COUNT { ()-[]->() } AS size
