"""A graph over HTTP. It needs the `web` extra."""

from graphnlp.errors import needs_extra

with needs_extra("web"):
    from graphnlp.web.app import create_app
    from graphnlp.web.guard import Access

__all__ = ["Access", "create_app"]
