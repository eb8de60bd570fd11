"""Building a graph from its comments and its recipe, which are all that it depends on."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

from graphnlp._plumbing.arrays import Array, Ints, offsets_of
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.graph.features import scaling_for
from graphnlp.graph.growing import grow
from graphnlp.graph.header import Header
from graphnlp.graph.naming import name_phrases
from graphnlp.graph.phrase_graph import (
    PhraseGraph,
    comment_sections,
    step_sections,
    texts_sections,
)
from graphnlp.graph.snapshot import text_section, vocabulary_sections
from graphnlp.graph.walking import WordNodes
from graphnlp.model.adapting import adapt
from graphnlp.model.base import Base
from graphnlp.model.design import Design, matrix_of
from graphnlp.model.fitting import learn, no_weights
from graphnlp.model.inheriting import Inheritance, inherit
from graphnlp.model.lexicon import lexicon_for
from graphnlp.model.question_kinds import counterparts, kinds_by_answers
from graphnlp.model.recipe import Recipe
from graphnlp.model.sentiment import worst_label
from graphnlp.model.targets import targets_of
from graphnlp.model.topic_editing import with_merged_topics, with_rules
from graphnlp.model.vocabulary import read_comments
from graphnlp.tables.arrow import distinct, from_numpy, whole
from graphnlp.tables.questions import EVERY_QUESTION, KINDS
from graphnlp.text.grammar import parser_for
from graphnlp.text.substance import substance_of
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens, without_grammar
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import Vocabulary, cue_name
from graphnlp.text.word_lists import shipped

_MOST_QUESTIONS, _FEW_FOREIGN = 50, 0.05


def build(
    comments: pa.Table,
    recipe: Recipe,
    *,
    support: int = 1,
    weighted: bool = True,
    progress: Progress = unseen,
) -> PhraseGraph:
    """`comments` are a corpus's. Those that say nothing, such as placeholders, are left out.

    With a `support` over 1 the graph is an export: it holds no comment, and nothing that fewer
    comments have in common. One that is not `weighted` has only counts, and is quicker to build.
    """
    settings, columns, for_sharing = recipe.settings, recipe.columns, support > 1
    base = recipe.base and recipe.base.graph
    progress("Reading words", 0, None)
    comments = _in_canonical_order(comments)
    pa.default_memory_pool().release_unused()
    grammar = base.header.grammar if base else shipped("grammar") if settings.english else {}
    texts, cues = _texts(comments["text"]), _cues(comments, recipe)
    reading = read_comments(texts, cues, settings, grammar, support=support, inherited=base)
    if not reading.answered.all():
        comments = comments.filter(from_numpy(reading.answered))
    tokens, vocabulary = reading.tokens, reading.vocabulary
    totals, labels, targets, rare_topics, shared = targets_of(
        with_merged_topics(comments, recipe.topic_rules), columns, base and base.header
    )

    progress("Growing phrases", 0, None)
    lexicon = lexicon_for(settings, vocabulary, reading.form_words)
    words = WordNodes(len(vocabulary.words), len(vocabulary.forms), lexicon.signs)
    worst = shared.get(base.header.followed) if base else None
    worst = worst or worst_label(list(totals), labels, tokens, lexicon.signs)
    grammar = grammar if base or worst or (columns.ratings and not totals) else {}
    parse = parser_for(grammar, vocabulary.forms, lexicon.opinions) if grammar else without_grammar
    tokens = replace(parse(tokens), causes=None)
    copies = Units.of(tokens).fingerprints(tokens, len(tokens))
    foreign = substance_of(tokens, Units.of(tokens)).other_language
    kinds_found = kinds_by_answers(base, reading, recipe.kinds) if base else {}
    inherited = base and inherit(
        base, vocabulary, words, counterparts(base, reading, kinds_found | dict(recipe.kinds))
    )
    hierarchy = grow(
        tokens,
        reading.cues,
        words,
        labels,
        len(totals),
        support=support,
        inherited=inherited and (inherited.steps, inherited.kinds),
    )
    names, lengths, suffixes = name_phrases(hierarchy, tokens, vocabulary.forms)
    if inherited:
        names, lengths, suffixes = inherited.named(names, lengths, suffixes)

    hierarchy.walk.phrases.clear()  # a large corpus needs the room
    scalings = {t.kind: scaling_for(t.kind, grammar=bool(grammar)) for t in targets if weighted}
    matrices = {
        scaling: matrix_of(hierarchy, tokens, scaling) for scaling in set(scalings.values())
    }
    steps, counts, kinds = hierarchy.steps, hierarchy.counts, hierarchy.kinds
    del hierarchy
    by_scaling = {
        v: Design.of(matrices.pop(v), kinds, steps, words, lexicon, support)
        for v in set(scalings.values())
    }
    designs = {kind: by_scaling[scaling] for kind, scaling in scalings.items()}
    if not weighted:
        learnt = no_weights(targets[0])
    elif inherited:
        scores = distinct(comments["score"])[1] if "score" in comments.column_names else None
        learnt = adapt(
            designs,
            targets,
            copies,
            progress,
            inherited=inherited,
            labels=shared,
            scores=scores,
        )
    else:
        learnt = learn(designs, targets, copies, progress)
    del designs, by_scaling
    weights = np.zeros((len(counts), len(learnt.columns)), np.float32)
    for number, column in enumerate(learnt.columns):
        weights[: len(column), number] = column
    judged = labels < len(totals) if base else np.ones(len(labels), np.bool_)

    stored = {name: _texts(comments[name]) for name in comments.column_names}
    header = Header(
        version=_digest(stored, str(recipe)),
        comments=len(comments),
        nodes=len(counts),
        phrases=np.bincount(lengths)[1:].tolist(),
        totals=totals,
        questions=sorted(set(comments["question"].unique().to_pylist()) - {""})[:_MOST_QUESTIONS]
        if not for_sharing
        else [],
        heads=learnt.heads,
        rare_topics={} if for_sharing else rare_topics,
        settings=settings,
        columns=columns,
        exported=for_sharing,
        followed=worst or next(iter(totals), ""),
        only_english=settings.english and bool((foreign & judged).mean() < _FEW_FOREIGN),
        grammar=grammar,
        kinds={q: kind for q, kind in recipe.kinds.items() if _is_asked(q, vocabulary)},
        kinds_found=kinds_found,
        base=recipe.base and recipe.base.summary,
    )
    header = with_rules(header, recipe.topic_rules, stored["text"], support)
    if for_sharing:
        stored, labels = {}, labels[:0]
        tokens = replace(
            tokens, offsets=tokens.offsets[:1], words=tokens.words[:0], flags=tokens.flags[:0]
        )
    return PhraseGraph.of(
        {
            "header": text_section(header.to_json()),
            "lessons": text_section("[]"),
            **vocabulary_sections(vocabulary),
            "signs": words.signs,
            "opinions": lexicon.opinions,
            "form_words": reading.form_words,
            "weights": weights,
            "counts": counts,
            "suffixes": suffixes,
            **step_sections(steps),
            **texts_sections("names", names),
            **comment_sections(stored),
            "comment_labels": labels,
            **_occurrence_sections(tokens, words.words),
            **(_base_sections(recipe.base, inherited) if recipe.base and inherited else {}),
        }
    )


def _texts(column: pa.ChunkedArray) -> Texts:
    return Texts.from_arrow(whole(column).cast(pa.large_string()))


def _in_canonical_order(comments: pa.Table) -> pa.Table:
    """Shuffled by content, so that neither folds nor numbering depend on the order of the rows."""
    texts = _texts(comments["text"])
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


def _is_asked(question: str, vocabulary: Vocabulary) -> bool:
    return question == EVERY_QUESTION or cue_name("question", question) in vocabulary.words


def _base_sections(base: Base, inherited: Inheritance) -> dict[str, Array]:
    return {"base": base.packed, "base_counts": inherited.base.counts[inherited.sources, :-1]}


def _cue_names(kind: str, column: pa.ChunkedArray) -> tuple[list[str], Ints]:
    values, codes = distinct(column)
    return [cue_name(kind, value) for value in values], codes


def _occurrence_sections(tokens: Tokens, words: int) -> dict[str, Array]:
    """The comments that hold each content word."""
    count = len(tokens.offsets) - 1
    owners = np.arange(count, dtype=np.int32).repeat(np.diff(tokens.offsets))
    pairs = tokens.words[tokens.is_content].astype(np.int64) << 32 | owners[tokens.is_content]
    pairs.sort()
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    comments = pairs.astype(np.int32)
    return {
        "occurrences": comments,
        "offsets/occurrences": offsets_of(np.bincount(pairs >> 32, minlength=words)),
        "comment_sizes": np.bincount(comments, minlength=count).astype(np.int32),
    }


def _digest(columns: dict[str, Texts], settings: str) -> str:
    digest = xxhash.xxh3_64(settings.encode())
    for name in sorted(columns.keys() - {"id"}):
        texts = columns[name].part(slice(0, len(columns[name])))
        digest.update(texts.offsets.data)
        digest.update(texts.data.data)
    return digest.hexdigest()[:12]
