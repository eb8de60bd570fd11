"""From comments as typed to tokens that keep their offsets."""
