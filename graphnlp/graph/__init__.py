"""Growing, walking and weighting the hierarchy of phrases."""
