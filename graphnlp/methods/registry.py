"""The methods by name. Each is imported only when it is asked for."""

from dataclasses import fields
from importlib import import_module
from typing import Any

from graphnlp.errors import InputError
from graphnlp.methods.method import Method

DEFAULT_METHOD = "weighted"
METHODS = {
    "weighted": "weighted.Weighted",
    "longest-phrase": "longest_phrase.LongestPhrase",
    "keywords": "keywords.Keywords",
    "max-lr": "max_lr.MaxLR",
    "longest-match": "longest_match.LongestMatch",
    "largest-switch": "largest_switch.LargestSwitch",
    "transfer": "transfer.Transfer",
    "similarity": "similarity.Similarity",
    "regression": "regression.Regression",
    "cosine": "cosine.Cosine",
    "llm": "llm.LLM",
}


def method_class(name: str) -> type[Method]:
    if name not in METHODS:
        raise InputError(f"There is no method '{name}'. Choose one of: {', '.join(METHODS)}.")
    module, _, attribute = METHODS[name].partition(".")
    found: type[Method] = getattr(import_module(f"graphnlp.methods.{module}"), attribute)
    return found


def options_of(name: str) -> list[str]:
    return [field.name for field in fields(method_class(name))]


def method_named(name: str, **options: Any) -> Method:
    """An option that is None keeps its default."""
    given = {option: value for option, value in options.items() if value is not None}
    if unknown := given.keys() - options_of(name):
        takes = ", ".join(options_of(name)).replace("_", "-") or "none"
        option = min(unknown).replace("_", "-")
        raise InputError(f"The method '{name}' has no option '{option}'. It has: {takes}.")
    return method_class(name)(**given)
