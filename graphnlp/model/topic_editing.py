"""Applying a user's rules to a graph's topics. No weight changes, so an export can have them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

import pyarrow as pa
import xxhash

from graphnlp.errors import InputError
from graphnlp.graph.header import Header
from graphnlp.graph.heads import Head, empty_topic
from graphnlp.graph.topic_rules import TopicRule, final_name, same_name
from graphnlp.model.topic_words import Widening, is_among, widening
from graphnlp.model.word_space import MOST_COMMENTS, WordSpace
from graphnlp.tables.arrow import distinct, map_distinct
from graphnlp.tables.values import value_key
from graphnlp.text.texts import Texts


def with_merged_topics(comments: pa.Table, rules: Sequence[TopicRule]) -> pa.Table:
    """The comments as they are fitted: topics that end as one are one, under the first's name.

    The rules rename it afterwards. A name is a hint to the fit, and renaming must move no weight.
    """
    given = {topic for cell in distinct(comments["topics"])[0] for topic in cell.split("|")}
    places = {value_key(rule.topic): place for place, rule in reversed(list(enumerate(rules)))}
    firsts: dict[str, str] = {}
    fitted = {
        topic: firsts.setdefault(value_key(final), topic) if final else topic
        for topic in sorted(
            given, key=lambda topic: (places.get(value_key(topic), len(rules)), topic)
        )
        for final in [final_name(topic, rules)]
    }
    if all(topic == name for topic, name in fitted.items()):
        return comments
    cells = map_distinct(
        lambda cell: "|".join(sorted({fitted[topic] for topic in cell.split("|")})),
        comments["topics"],
    )
    return comments.set_column(comments.column_names.index("topics"), "topics", cells)


def with_rules(
    header: Header, rules: Sequence[TopicRule], texts: Texts, support: int = 1
) -> Header:
    """`texts` are the graph's comments, in their stored order."""
    space = cache(lambda: WordSpace(list(islice(texts, MOST_COMMENTS)), header.settings, support))
    for rule in rules:
        rare = Counter[str]()
        for topic, count in header.rare_topics.items():
            rare[final_name(topic, [rule])] += count
        heads = _heads_after(header.heads, rule, space)
        taken = {"", *(value_key(head.name) for head in heads if head.kind == "topic")}
        header = replace(
            header,
            version=xxhash.xxh3_64_hexdigest(f"{header.version}{rule}".encode())[:12],
            heads=heads,
            rare_topics={topic: n for topic, n in rare.items() if value_key(topic) not in taken},
            topic_rules=[*header.topic_rules, rule],
        )
    if not header.heads:
        raise InputError("The graph would have nothing left to predict. Keep one of its topics.")
    return header


def _heads_after(heads: list[Head], rule: TopicRule, space: Callable[[], WordSpace]) -> list[Head]:
    def named(name: str) -> Head | None:
        return next((h for h in heads if h.kind == "topic" and same_name(h.name, name)), None)

    old, other = named(rule.topic), named(rule.to)
    if rule.action == "add":
        new = _with_words(old or empty_topic(rule.topic), rule, space())
        heads = [new if head is old else head for head in heads] if old else [*heads, new]
        return [head for head in heads if not head.is_taught]
    if old and other and other is not old:
        return [_merged(h, old) if h is other else h for h in heads if h is not old]
    if rule.to:
        return [replace(head, name=rule.to) if head is old else head for head in heads]
    return [head for head in heads if head is not old]


def _with_words(head: Head, rule: TopicRule, space: WordSpace) -> Head:
    """A topic that has weights is wide already, so it gains only the words as given."""
    more = widening(space, rule) if rule.words and not head.columns else Widening([], [])
    seen = set[tuple[int, ...]]()

    def kept(words: list[str]) -> list[str]:
        firsts = []
        for text, phrase in zip(words, map(tuple, space.reader.phrases(words)), strict=True):
            if phrase not in seen and not is_among(text, rule.without):
                firsts.append(text)
                seen.add(phrase)
        return firsts

    words, related = kept(head.words + rule.words), kept(head.related + more.related)
    asked_for = [word for word in head.words + rule.words if not is_among(word, rule.without)]
    doubted = sorted({*head.excluded, *more.excluded, *map(str.lower, rule.without)})
    excluded = [
        form
        for form, phrase in zip(doubted, map(tuple, space.reader.phrases(doubted)), strict=True)
        if len(phrase) == 1 and phrase in seen and not is_among(form, asked_for + related)
    ]
    return replace(head, words=words, related=related, excluded=excluded)


def _still_excluded(head: Head, other: Head) -> list[str]:
    return [form for form in head.excluded if not is_among(form, other.words + other.related)]


def _merged(kept: Head, other: Head) -> Head:
    """It is raised wherever either was. The lower lean stays, and biases make up the other."""
    fitted = [head for head in (kept, other) if head.columns]
    lean = min((head.lean[0] - head.lean[1] for head in fitted), default=0.0)
    parts = [part for head in fitted for part in head.parts]
    biases = [p.bias[0] - p.bias[1] + p.lean[0] - p.lean[1] - lean for p in parts]
    return replace(
        kept,
        columns=[column for part in parts for column in part.columns],
        slopes=[slopes for part in parts for slopes in part.slopes],
        bias=[max(biases, default=0.0), 0.0],
        biases=biases if len(parts) > 1 else [],
        lean=[lean, 0.0],
        words=list(dict.fromkeys(kept.words + other.words)),
        related=list(dict.fromkeys(kept.related + other.related)),
        excluded=[*_still_excluded(kept, other), *_still_excluded(other, kept)],
        measured={},
    )
