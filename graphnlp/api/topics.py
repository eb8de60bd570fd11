"""Topics that the user owns: listing, adding, renaming, merging, removing and discovering them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.classifying import Classifying
from graphnlp.errors import InputError
from graphnlp.graph.header import Header
from graphnlp.graph.topic_rules import TopicRule, new_name, same_name
from graphnlp.tables.columns import Headings
from graphnlp.tables.values import index_of, split_words

if TYPE_CHECKING:
    from graphnlp.aspects.survey import Discovery, TopicSummary
    from graphnlp.tables.reading import Source

Words = str | Sequence[str]
"""Words and phrases: a list, or one string with commas."""


class Topics(Classifying):
    """Each change is kept as a rule, which holds through all later training."""

    def list_topics(self) -> "list[TopicSummary]":
        """Each topic, with its words and the stored comments that raise it."""
        from graphnlp.aspects.survey import summaries

        return self.using(summaries)

    def add_topic(
        self, name: str, words: Words = (), *, without: Words = (), progress: Progress = unseen
    ) -> "TopicSummary":
        """Make a topic from a few words, or give one more words, or take some from it.

        With no words at all, it brings back a topic that was removed.
        """
        from graphnlp.verdicts.topic_changes import adding, restoring

        name, given, dropped = new_name(name, "topic"), split_words(words), split_words(without)
        if given or dropped:
            self._change(lambda h: [*h.topic_rules, adding(h, name, given, dropped)], progress)
        else:
            self._change(lambda header: restoring(header, name), progress)
        return next(each for each in self.list_topics() if same_name(each.name, name))

    def rename_topic(self, old: str, new: str, *, progress: Progress = unseen) -> None:
        """Give a topic another name, in its lessons and in all later training too."""

        def rules(header: Header) -> list[TopicRule]:
            topic, name = _known(old, header), new_name(new, "topic")
            if any(same_name(name, each) for each in _all(header) if each != topic):
                raise InputError(
                    "The graph has a topic of that name. To join the two, use `graphnlp topics "
                    "merge` (in Python, merge_topics)."
                )
            return [*header.topic_rules, TopicRule("rename", topic, name)]

        self._change(rules, progress)

    def merge_topics(self, topic: str, into: str, *, progress: Progress = unseen) -> None:
        """Make two topics one, under the second's name."""

        def rules(header: Header) -> list[TopicRule]:
            first, second = _known(topic, header), _known(into, header)
            if first == second:
                raise InputError("Name two different topics to merge.")
            return [*header.topic_rules, TopicRule("rename", first, second)]

        self._change(rules, progress)

    def remove_topic(self, name: str, *, progress: Progress = unseen) -> None:
        """Remove a topic. Its comments and lessons stay."""
        self._change(lambda h: [*h.topic_rules, TopicRule("remove", _known(name, h))], progress)

    def discover_topics(
        self,
        source: "Source | None" = None,
        *,
        top: int = 10,
        text: Headings = None,
        context: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> "Discovery":
        """The themes of the comments that have no topic: a table's, or else the graph's own."""
        from graphnlp.aspects.survey import discover

        if top < 1:
            raise InputError("Ask for one theme or more.")
        if source is None:
            if text or context or sheet or encoding:
                raise InputError("--text, --context, --sheet and --encoding go with --input FILE.")
            return self.using(lambda classifier: discover(classifier, None, top))
        file = self.comment_file(source, text, context, sheet=sheet, encoding=encoding)
        batches = list(file.inputs())
        return self.using(lambda classifier: discover(classifier, batches, top))

    def _change(self, rules: Callable[[Header], list[TopicRule]], progress: Progress) -> None:
        from graphnlp.verdicts.topic_changes import under_rules

        self.store.snapshot()
        with self.store.locked():
            old = self.store.snapshot()
            self.store.write(under_rules(old, rules(old.header), progress), progress)


def _all(header: Header) -> list[str]:
    return [*header.topics, *header.rare_topics]


def _known(name: str, header: Header) -> str:
    return _all(header)[index_of(name, _all(header), "topic")]
