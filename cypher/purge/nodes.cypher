// Every node, whoever made it.
MATCH (node)
RETURN elementId(node), labels(node), properties(node)
