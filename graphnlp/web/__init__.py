"""A graph over HTTP. It needs the `web` extra."""
