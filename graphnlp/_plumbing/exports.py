"""Public names that are imported on first use, so that no job pays for another's libraries."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_exports(package: str, **homes: str) -> Callable[[str], Any]:
    """A module's `__getattr__`. Each name's home is `module` or `module:attribute`."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module '{package}' has no attribute '{name}'")
        module, _, attribute = homes[name].partition(":")
        return getattr(import_module(f"{package}.{module}"), attribute or name)

    return find
