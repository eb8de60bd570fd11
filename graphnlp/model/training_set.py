"""A corpus's comments, read and parsed, with what they give a graph to learn."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

from graphnlp._plumbing.arrays import Ints
from graphnlp.graph.features import Scaling, scaling_for
from graphnlp.graph.walking import WordNodes
from graphnlp.model.inheriting import Inheritance, inherit
from graphnlp.model.lexicon import Lexicon, general_forms, lexicon_for
from graphnlp.model.question_kinds import counterparts, kinds_by_answers
from graphnlp.model.recipe import Recipe
from graphnlp.model.sentiment import worst_label
from graphnlp.model.targets import TrainingTargets, targets_of
from graphnlp.model.topic_editing import with_merged_topics
from graphnlp.model.vocabulary import Reading, read_comments
from graphnlp.tables.arrow import distinct, from_numpy, rows_where, whole
from graphnlp.tables.questions import EVERY_QUESTION, KINDS
from graphnlp.text.grammar import parser_for
from graphnlp.text.markers import Markers, marker_forms
from graphnlp.text.substance import substance_of
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens, in_blocks, without_grammar
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import cue_name
from graphnlp.text.word_lists import WordLists, shipped

_FEW_FOREIGN = 0.05
_SMALL_CORPUS, MANY_LABELS = 300_000, 50
"""In tokens; and each label has a weight and a count at every node."""


@dataclass(frozen=True, kw_only=True)
class TrainingSet:
    comments: pa.Table
    """Those that say something."""
    reading: Reading
    targets: TrainingTargets
    lexicon: Lexicon
    words: WordNodes
    followed: str
    grammar: WordLists
    markers: Markers | None
    kinds_found: dict[str, str]
    inherited: Inheritance | None
    single_pairs: bool
    """Whether a pair of words in only one comment is worth its node."""

    @classmethod
    def of(cls, comments: pa.Table, recipe: Recipe, support: int) -> Self:
        """`comments` are `in_canonical_order`."""
        settings, base = recipe.settings, recipe.base.graph if recipe.base else None
        grammar = base.header.grammar if base else shipped("grammar") if settings.english else {}
        few_labels = len(comments["label"].unique()) <= MANY_LABELS
        general = [*(general_forms(settings) if few_labels else ()), *marker_forms(grammar)]
        texts, cues = texts_in(comments["text"]), _cues(comments, recipe)
        reading = read_comments(texts, cues, settings, general, support=support, inherited=base)
        comments = rows_where(comments, reading.answered)
        merged = with_merged_topics(comments, recipe.topic_rules)
        targets = targets_of(merged, recipe.columns, base.header if base else None)

        vocabulary, labels = reading.vocabulary, list(targets.totals)
        lexicon = lexicon_for(settings, vocabulary, reading.form_words)
        words = WordNodes(len(vocabulary.words), len(vocabulary.forms), lexicon.signs)
        worst = targets.shared.get(base.header.followed) if base else None
        worst = worst or worst_label(labels, targets.labels, reading.tokens, lexicon.signs)
        grammar = grammar if base or worst or (recipe.columns.ratings and not labels) else {}
        markers = Markers.of(grammar, vocabulary.forms) if grammar else None
        parse = parser_for(markers, lexicon.opinions) if markers else without_grammar
        deque(in_blocks(lambda _, part: parse(part), reading.tokens), maxlen=0)  # flags in place
        found = kinds_by_answers(base, reading, recipe.kinds) if base else {}
        questions = counterparts(base, reading, found | dict(recipe.kinds)) if base else {}
        return cls(
            comments=comments,
            reading=reading,
            targets=targets,
            lexicon=lexicon,
            words=words,
            followed=worst or next(iter(labels), ""),
            grammar=grammar,
            markers=markers,
            kinds_found=found,
            inherited=inherit(base, vocabulary, words, questions) if base else None,
            single_pairs=few_labels and len(reading.tokens) < _SMALL_CORPUS,
        )

    def without_tokens(self) -> Self:
        """To make room for fitting. `copies` and `only_english` cannot be asked for afterwards."""
        tokens = self.reading.tokens
        nothing = Tokens(tokens.texts, np.zeros(1, np.int64), *np.zeros((5, 0), np.int32))
        return replace(self, reading=self.reading._replace(tokens=nothing))

    @property
    def scalings(self) -> dict[str, Scaling]:
        """By kind of target."""
        kinds = {target.kind for target in self.targets.targets}
        return {kind: scaling_for(kind, grammar=bool(self.grammar)) for kind in sorted(kinds)}

    @property
    def copies(self) -> Ints:
        """A number for each comment, which those with the same words share."""
        tokens = self.reading.tokens
        return Units.of(tokens).fingerprints(tokens, len(tokens))

    @property
    def only_english(self) -> bool:
        """Whether nearly every comment is. On a base, only those with a label matter."""
        tokens, targets = self.reading.tokens, self.targets
        foreign = substance_of(tokens, Units.of(tokens)).other_language
        if self.inherited:
            foreign &= targets.labels < len(targets.totals)
        return bool(foreign.mean() < _FEW_FOREIGN)


def texts_in(column: pa.ChunkedArray) -> Texts:
    return Texts.from_arrow(whole(column).cast(pa.large_string()))


def in_canonical_order(comments: pa.Table) -> pa.Table:
    """Shuffled by content, so that neither folds nor numbering depend on the order of the rows."""
    texts = texts_in(comments["text"])
    bounds = texts.offsets.tolist()
    contents = map(texts.data.data.__getitem__, map(slice, bounds, bounds[1:]))
    hashes = np.fromiter(map(xxhash.xxh3_64_intdigest, contents), np.uint64, len(texts))
    ties = [*sorted(set(comments.column_names) - {"id", "text"}), "id"]
    keyed = comments.append_column("hash", from_numpy(hashes))
    return comments.take(pc.sort_indices(keyed, [(key, "ascending") for key in ["hash", *ties]]))


def _cues(comments: pa.Table, recipe: Recipe) -> list[tuple[list[str], Ints]]:
    """The question's, then each feature's."""
    questions, codes = distinct(comments["question"])
    if kind := KINDS.get(recipe.kinds.get(EVERY_QUESTION, "")):
        questions = [question or kind for question in questions]
    names = [cue_name("question", question) for question in questions]
    if len(set(names)) == 1 and not recipe.base:  # what everyone was asked tells nothing
        names = [""] * len(names)
    features = recipe.columns.features
    return [(names, codes), *(_cue_names(name, comments[f"feature:{name}"]) for name in features)]


def _cue_names(kind: str, column: pa.ChunkedArray) -> tuple[list[str], Ints]:
    values, codes = distinct(column)
    return [cue_name(kind, value) for value in values], codes
