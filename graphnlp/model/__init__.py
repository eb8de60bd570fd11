"""From comments to a graph with fitted weights."""
