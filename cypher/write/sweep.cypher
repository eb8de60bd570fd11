// Delete some nodes of a version that is not current, those with the fewest edges first.
// Locking the claim stops its ids from being given to a new version meanwhile.
MATCH (claim:GraphNLPVersion {slot: $slot, version: $version})
SET claim.sweeping = true
WITH claim
CALL () {
  CALL () {
    MATCH (node:Comment) WHERE $first <= node.graphnlp_id < $stop RETURN node
    UNION ALL
    MATCH (node:Cue) WHERE $first <= node.graphnlp_id < $stop
    RETURN node ORDER BY node.graphnlp_id DESC
    UNION ALL
    MATCH (node:Pattern) WHERE $first <= node.graphnlp_id < $stop
    RETURN node ORDER BY node.graphnlp_id DESC
    UNION ALL
    MATCH (node:Label) WHERE $first <= node.graphnlp_id < $stop RETURN node
    UNION ALL
    MATCH (node:Section) WHERE $first <= node.graphnlp_id < $stop RETURN node
  }
  WITH node LIMIT $most
  RETURN collect(node) AS nodes
}
FOREACH (node IN nodes | DETACH DELETE node)
FOREACH (emptied IN CASE WHEN size(nodes) = 0 THEN [claim] ELSE [] END | DELETE emptied)
RETURN size(nodes) AS deleted
