"""Building a graph from its comments and its recipe, which are all that it depends on."""

import numpy as np
import pyarrow as pa
import xxhash

from graphnlp._plumbing.arrays import Array, Floats, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.memory import release_memory
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.graph.features import Features, Scaling
from graphnlp.graph.growing import Grown, grow
from graphnlp.graph.header import Header
from graphnlp.graph.heads import Head
from graphnlp.graph.naming import name_phrases
from graphnlp.graph.phrase_graph import (
    PhraseGraph,
    comment_sections,
    step_sections,
    texts_sections,
)
from graphnlp.graph.snapshot import marker_sections, text_section, vocabulary_sections
from graphnlp.model.adapting import adapt
from graphnlp.model.design import Design, matrices_of
from graphnlp.model.fitting import learn, unfitted_head
from graphnlp.model.occurrences import occurrence_sections
from graphnlp.model.recipe import Recipe
from graphnlp.model.topic_editing import with_rules
from graphnlp.model.training_set import MANY_LABELS, TrainingSet, in_canonical_order, texts_in
from graphnlp.tables.arrow import distinct
from graphnlp.tables.questions import EVERY_QUESTION
from graphnlp.text.texts import Texts
from graphnlp.text.vocabulary import Vocabulary, cue_name

_MOST_QUESTIONS = 50
_MOST_NARROW = np.iinfo(np.int16).max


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
    progress("Reading words", 0, None)
    comments = in_canonical_order(comments)
    release_memory()
    data = TrainingSet.of(comments, recipe, support)
    release_memory()
    progress("Growing phrases", 0, None)
    exported, only_english = support > 1, recipe.settings.english and data.only_english
    kept = 0 if exported else len(data.comments)
    hierarchy, nodes, phrases = _grown(data, support)
    nodes |= occurrence_sections(data.reading.tokens, kept, data.words.words)
    release_memory()
    if weighted:
        copies, matrices = data.copies, _matrices(data, hierarchy.edges)
        data = data.without_tokens()
        release_memory()
        weights, heads = _weighed(data, matrices, hierarchy, copies, support, progress)
        del matrices
        release_memory()
    else:
        weights = np.zeros((len(hierarchy.kinds), 0), np.float32)
        heads = [unfitted_head(data.targets.targets[0])]

    stored = {name: texts_in(data.comments[name]) for name in data.comments.column_names}
    vocabulary = data.reading.vocabulary
    questions = sorted(set(data.comments["question"].unique().to_pylist()) - {""})
    header = Header(
        version=_digest(stored, str(recipe)),
        comments=len(data.comments),
        nodes=len(weights),
        phrases=phrases,
        totals=data.targets.totals,
        questions=[] if exported else questions[:_MOST_QUESTIONS],
        heads=heads,
        rare_topics={} if exported else data.targets.rare_topics,
        settings=recipe.settings,
        columns=recipe.columns,
        exported=exported,
        followed=data.followed,
        only_english=only_english,
        grammar=data.grammar,
        kinds={q: kind for q, kind in recipe.kinds.items() if _is_asked(q, vocabulary)},
        kinds_found=data.kinds_found,
        base=recipe.base.summary if recipe.base else None,
    )
    header = with_rules(header, recipe.topic_rules, stored["text"], support)
    sections = {
        "header": text_section(header.to_json()),
        "lessons": text_section("[]"),
        **vocabulary_sections(vocabulary),
        **marker_sections(data.markers),
        "pieces": data.reading.pieces,
        "signs": data.words.signs,
        "opinions": data.lexicon.opinions,
        "form_words": data.reading.form_words,
        "weights": weights,
        **nodes,
        **step_sections(hierarchy.edges.keys[1:]),
        **comment_sections(stored if kept else {}),
        "comment_labels": data.targets.labels[:kept],
    }
    if recipe.base and (inherited := data.inherited):
        sections["base"] = recipe.base.packed
        sections["base_counts"] = inherited.base.counts[inherited.sources, :-1]
    return PhraseGraph.of(sections)


def _grown(data: TrainingSet, support: int) -> tuple[Grown, dict[str, Array], list[int]]:
    """The hierarchy; its sections; and how many phrases there are of each length."""
    reading, inherited = data.reading, data.inherited
    hierarchy = grow(
        reading.tokens,
        reading.cues,
        data.words,
        data.targets.labels,
        len(data.targets.totals),
        support=support,
        single_pairs=data.single_pairs,
        inherited=inherited and (inherited.steps, inherited.kinds),
    )
    named = name_phrases(hierarchy, data.words, *reading.spelt())
    names, lengths, suffixes = inherited.named(*named) if inherited else named
    narrow = len(data.targets.totals) > MANY_LABELS and len(data.comments) <= _MOST_NARROW
    sections = {
        "counts": hierarchy.counts.astype(np.int16) if narrow else hierarchy.counts,
        "suffixes": suffixes,
        **texts_sections("names", names),
    }
    return hierarchy, sections, np.bincount(lengths)[1:].tolist()


def _matrices(data: TrainingSet, edges: Interner) -> dict[Scaling, Features]:
    scalings = set(data.scalings.values())
    return matrices_of(data.reading.tokens, data.reading.cues, data.words, edges, scalings)


def _weighed(
    data: TrainingSet,
    matrices: dict[Scaling, Features],
    hierarchy: Grown,
    copies: Ints,
    support: int,
    progress: Progress,
) -> tuple[Floats, list[Head]]:
    """The weights, by node and column, and the heads that read them."""
    targets, kinds, steps = data.targets.targets, hierarchy.kinds, hierarchy.edges.keys[1:]
    by_scaling = {
        scaling: Design.of(matrix, kinds, steps, data.words, data.lexicon, support)
        for scaling, matrix in matrices.items()
    }
    designs = {kind: by_scaling[scaling] for kind, scaling in data.scalings.items()}
    if data.inherited:
        ticked = "score" in data.comments.column_names
        learnt = adapt(
            designs,
            targets,
            copies,
            progress,
            inherited=data.inherited,
            labels=data.targets.shared,
            ticks=distinct(data.comments["score"])[1] if ticked else None,
        )
    else:
        learnt = learn(designs, targets, copies, progress)
    weights = np.zeros((len(kinds), len(learnt.columns)), np.float32)
    for number, column in enumerate(learnt.columns):
        weights[: len(column), number] = column
    return weights, learnt.heads


def _is_asked(question: str, vocabulary: Vocabulary) -> bool:
    return question == EVERY_QUESTION or cue_name("question", question) in vocabulary.words


def _digest(columns: dict[str, Texts], settings: str) -> str:
    digest = xxhash.xxh3_64(settings.encode())
    for name in sorted(columns.keys() - {"id"}):
        texts = columns[name].part(slice(0, len(columns[name])))
        digest.update(texts.offsets.data)
        digest.update(texts.data.data)
    return digest.hexdigest()[:12]
