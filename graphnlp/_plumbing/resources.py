"""Where things are. Shipped folders are inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent

CYPHER = _ROOT / "cypher"
DATA = _ROOT / "data"

DEFAULT_GRAPH = "phrases.graph"
STARTER = "starter"
