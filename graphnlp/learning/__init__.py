"""From labelled comments to a weighted graph."""
