"""A view as a tree of lines."""

from collections import defaultdict
from collections.abc import Iterator

from graphnlp.graph.hierarchy import Phrase

Branch = tuple[str, Phrase]
"""The rules drawn to the left of a phrase, and the phrase."""


def branches(phrases: list[Phrase]) -> list[Branch]:
    """Each phrase once, under the first of its parents that is among them."""
    nodes = {phrase.node for phrase in phrases}
    children = defaultdict(list)
    for phrase in phrases:
        children[next((n for n in phrase.parent_nodes if n in nodes), 0)].append(phrase)

    def below(node: int, indent: str) -> Iterator[Branch]:
        for child in children[node]:
            last = child is children[node][-1]
            yield indent + ("└─ " if last else "├─ "), child
            yield from below(child.node, indent + ("   " if last else "│  "))

    return list(below(0, ""))
