"""Changing a graph's topics, and carrying its lessons through the change."""

from dataclasses import replace

from graphnlp._plumbing.progress import Progress
from graphnlp.errors import InputError
from graphnlp.graph.header import Header
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.topic_rules import TopicRule, lesson_after, same_name
from graphnlp.graph.walking import LONGEST_PHRASE
from graphnlp.model.rebuilding import with_topic_rules
from graphnlp.model.topic_words import is_among
from graphnlp.tables.columns import MOST_CLASSES
from graphnlp.text.reader import Reader
from graphnlp.text.texts import Texts
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import Vocabulary
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.lessons.teaching import with_lessons
from graphnlp.verdicts.policy import policy_for
from graphnlp.verdicts.topic_hints import hints_for

_MOST_WORDS = 200


def adding(header: Header, name: str, words: list[str], without: list[str]) -> TopicRule:
    head = next((h for h in header.heads_of("topic") if same_name(h.name, name)), None)
    if not head and len(header.topics) >= MOST_CLASSES:
        raise InputError(f"A graph has at most {MOST_CLASSES} topics. Remove or merge some first.")
    if len(words) + len(without) > _MOST_WORDS:
        raise InputError(f"Give at most {_MOST_WORDS} words and phrases at a time.")
    reader = Reader(header.settings, Vocabulary())
    tokens = reader.read(Texts.of(words))
    for own in map(Units.of(tokens).tokens_of, range(len(words))):
        if not tokens.is_content[own].any() or own.stop - own.start > LONGEST_PHRASE + 1:
            raise InputError(
                f"Each of --words must be a word or a phrase of up to {LONGEST_PHRASE}, and more "
                'than "the" or "of". Put commas between them.'
            )
    if not words:
        held = reader.phrases(head.words + head.related if head else [])
        if any(phrase not in held for phrase in reader.phrases(without)):
            raise InputError(
                "--without takes words that `graphnlp topics list` shows "
                "for the topic, in any of their forms."
            )
    given = [*(head.words if head else ()), *words]
    if not (head and head.columns) and all(is_among(word, without) for word in given):
        raise InputError("The topic would have no words left. To remove it, use `topics remove`.")
    hints = {} if head and head.columns else hints_for(words, header.settings)
    return TopicRule("add", head.name if head else name, words=words, without=without, hints=hints)


def restoring(header: Header, name: str) -> list[TopicRule]:
    """The rules, without the one that removed a topic."""
    rules = header.topic_rules
    last = next((rule for rule in reversed(rules) if same_name(rule.topic, name)), None)
    if not last or last.action != "remove" or any(same_name(name, t) for t in header.topics):
        raise InputError('Give the topic some words, such as --words "food, meal, drink".')
    return [rule for rule in rules if rule is not last]


def under_rules(graph: Snapshot, rules: list[TopicRule], progress: Progress) -> PhraseGraph:
    """`rules` are the graph's own, with one more or one fewer."""
    changed, lessons = with_topic_rules(graph, rules, progress), graph.lessons
    for rule in rules[len(graph.header.topic_rules) :]:
        lessons = [lesson_after(lesson, rule) for lesson in lessons]
    for topic in changed.header.topics:
        if topic not in graph.header.topics and not any(rule.to == topic for rule in rules[-1:]):
            lessons = _knowing(lessons, changed, topic)
    return with_lessons(changed, lessons)


def _knowing(lessons: list[Lesson], graph: PhraseGraph, topic: str) -> list[Lesson]:
    """A lesson that lists all of a comment's topics did not deny one that was yet to be added."""
    inputs = Inputs.of([each.text for each in lessons], [each.question for each in lessons])
    verdicts = Classifier(graph, lessons=[]).verdicts(inputs, policy_for(), evidence=False)
    raised = verdicts.raises(graph.header.heads_of("topic")[graph.header.topics.index(topic)])
    return [
        replace(each, topics=[*each.topics, topic]) if has and each.topics is not None else each
        for each, has in zip(lessons, raised, strict=True)
    ]
