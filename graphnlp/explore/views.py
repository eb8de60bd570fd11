"""The parts of a graph that are small enough to look at."""

from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Self

import numpy as np

from graphnlp.errors import InputError, UnknownPhraseError
from graphnlp.explore.family import family_of
from graphnlp.graph.hierarchy import FEWEST_COMMENTS, Hierarchy, Phrase
from graphnlp.text.tokens import IN_MARKER, NEGATOR, Tokens
from graphnlp.verdicts.classifier import Classifier

MOST_PHRASES = 100

_MOST_LABELS = 5
_FOR_EACH_LABEL = 8


@dataclass(frozen=True, kw_only=True)
class View:
    sections: dict[str, list[Phrase]]
    """Phrases under their headings."""
    focus: list[Phrase]
    """Those that the view is about. The rest are their relatives."""
    labels: int = 1
    """How many labels each of those is drawn with, the most favoured first."""
    left_out: int = 0
    """How many more phrases belong in the view than fit."""
    ranked: list[Phrase]
    """The phrases to keep where not all fit, the most wanted first."""
    root: int | None
    """The `graphnlp_id` of the graph's root, if it is in Neo4j."""

    @property
    def phrases(self) -> list[Phrase]:
        return list({p.node: p for section in self.sections.values() for p in section}.values())

    def within(self, most: int) -> Self:
        """No more than this many phrases. Each that is kept has its ancestors with it."""
        phrases = {phrase.node: phrase for phrase in self.phrases}
        if len(phrases) <= most:
            return self
        shown: set[int] = set()
        for phrase in self.ranked:
            if len(more := shown | _with_ancestors(phrase.node, phrases)) <= most:
                shown = more

        def kept(some: list[Phrase]) -> list[Phrase]:
            return [phrase for phrase in some if phrase.node in shown]

        return replace(
            self,
            sections={name: kept(each) for name, each in self.sections.items() if kept(each)},
            focus=kept(self.focus),
            ranked=kept(self.ranked),
            left_out=self.left_out + len(phrases) - len(shown),
        )


def view_of(classifier: Classifier, phrase: str | None, text: str | None) -> View:
    """A phrase's family, the phrases that a comment matches, or else each label's strongest."""
    if phrase is not None and text is not None:
        raise InputError("Give a phrase or --text, not both.")
    hierarchy = classifier.graph.hierarchy
    if phrase is None and text is None:
        return _strongest(hierarchy)
    tokens = classifier.read(phrase or text or "")
    if text is None:
        try:
            return _family(hierarchy, tokens)
        except UnknownPhraseError:
            # Evidence that grammar has joined need be no phrase, and is shown by its parts.
            if not tokens.are(NEGATOR | IN_MARKER).any():
                raise
    return _matches(hierarchy, tokens)


def _family(hierarchy: Hierarchy, tokens: Tokens) -> View:
    family = family_of(hierarchy, tokens)
    phrases = [*family.ancestors, family.phrase, *family.descendants]
    return View(
        sections={"Ancestors and descendants": phrases},
        focus=[family.phrase],
        ranked=[family.phrase, *family.descendants],
        labels=_MOST_LABELS,
        root=hierarchy.root,
    )


def _matches(hierarchy: Hierarchy, tokens: Tokens) -> View:
    """Where not all fit, the longest matches with the highest ratios, each with its ancestors."""
    in_order = np.column_stack(hierarchy.walk(tokens).phrases).ravel()
    matched = {phrase.node: phrase for phrase in hierarchy.phrases(in_order)}
    if not matched:
        raise InputError("That text matches no phrase in the graph. Try other words.")
    parents = {node for phrase in matched.values() for node in phrase.parent_nodes}
    longest = [phrase for phrase in matched.values() if phrase.node not in parents]
    return View(
        sections={"Matched phrases": list(matched.values())},
        focus=[phrase for phrase in longest if phrase.leans],
        ranked=sorted(longest, key=lambda phrase: -(phrase.lr or 0)),
        root=hierarchy.root,
    ).within(MOST_PHRASES)


def _with_ancestors(node: int, phrases: dict[int, Phrase]) -> set[int]:
    parents = (parent for parent in phrases[node].parent_nodes if parent in phrases)
    return {node}.union(*(_with_ancestors(parent, phrases) for parent in parents))


def _strongest(hierarchy: Hierarchy) -> View:
    """Where there are very many labels, the commonest."""
    totals, labels = hierarchy.totals, list(hierarchy.totals)
    chosen = sorted(labels, key=lambda label: -totals[label])[:MOST_PHRASES]
    sections = {}
    for label in sorted(chosen, key=labels.index):
        limit = min(_FOR_EACH_LABEL, MOST_PHRASES // len(chosen))
        asked = labels.index(label), limit
        strongest = hierarchy.phrases(
            hierarchy.strongest(*asked) or hierarchy.strongest_in_base(*asked)
        )
        if leaning := [phrase for phrase in strongest if phrase.leans == label]:
            sections[f"Strongest for {label}"] = leaning
    if not sections:
        raise InputError(
            f"No phrase in {FEWEST_COMMENTS} or more comments leans to a label. "
            "Give a phrase to explore, or --text."
        )
    focus = [phrase for section in sections.values() for phrase in section]
    in_turn = [phrase for phrase in chain(*zip_longest(*sections.values())) if phrase]
    return View(sections=sections, focus=focus, ranked=in_turn, root=hierarchy.root)
