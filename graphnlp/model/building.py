"""Building a graph from its comments and its recipe, which are all that it depends on."""

import numpy as np
import pyarrow as pa
import xxhash

from graphnlp._plumbing.arrays import Array, Floats, Ints, offsets_of
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.graph.features import scaling_for
from graphnlp.graph.growing import grow
from graphnlp.graph.header import Header
from graphnlp.graph.heads import Head
from graphnlp.graph.naming import name_phrases
from graphnlp.graph.phrase_graph import (
    PhraseGraph,
    comment_sections,
    edges_in,
    step_sections,
    texts_sections,
)
from graphnlp.graph.snapshot import marker_sections, text_section, vocabulary_sections
from graphnlp.model.adapting import adapt
from graphnlp.model.design import Design, matrix_of
from graphnlp.model.fitting import learn, unfitted_head
from graphnlp.model.recipe import Recipe
from graphnlp.model.topic_editing import with_rules
from graphnlp.model.training_set import TrainingSet, texts_in
from graphnlp.tables.arrow import distinct
from graphnlp.tables.questions import EVERY_QUESTION
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens
from graphnlp.text.vocabulary import Vocabulary, cue_name

_MOST_QUESTIONS = 50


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
    data = TrainingSet.of(comments, recipe, support)
    progress("Growing phrases", 0, None)
    nodes, kinds, phrases = _grown(data, support)
    if weighted:
        weights, heads = _weighed(data, nodes, kinds, support, progress)
    else:
        weights = np.zeros((len(kinds), 0), np.float32)
        heads = [unfitted_head(data.targets.targets[0])]

    stored = {name: texts_in(data.comments[name]) for name in data.comments.column_names}
    exported, vocabulary = support > 1, data.reading.vocabulary
    questions = sorted(set(data.comments["question"].unique().to_pylist()) - {""})
    header = Header(
        version=_digest(stored, str(recipe)),
        comments=len(data.comments),
        nodes=len(kinds),
        phrases=phrases,
        totals=data.targets.totals,
        questions=[] if exported else questions[:_MOST_QUESTIONS],
        heads=heads,
        rare_topics={} if exported else data.targets.rare_topics,
        settings=recipe.settings,
        columns=recipe.columns,
        exported=exported,
        followed=data.followed,
        only_english=recipe.settings.english and data.only_english,
        grammar=data.grammar,
        kinds={q: kind for q, kind in recipe.kinds.items() if _is_asked(q, vocabulary)},
        kinds_found=data.kinds_found,
        base=recipe.base.summary if recipe.base else None,
    )
    header = with_rules(header, recipe.topic_rules, stored["text"], support)
    kept = 0 if exported else len(data.comments)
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
        **comment_sections(stored if kept else {}),
        "comment_labels": data.targets.labels[:kept],
        **_occurrence_sections(data.reading.tokens, kept, data.words.words),
    }
    if recipe.base and (inherited := data.inherited):
        sections["base"] = recipe.base.packed
        sections["base_counts"] = inherited.base.counts[inherited.sources, :-1]
    return PhraseGraph.of(sections)


def _grown(data: TrainingSet, support: int) -> tuple[dict[str, Array], Ints, list[int]]:
    """The nodes' sections; each node's kind; and how many phrases there are of each length."""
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
    named = name_phrases(hierarchy, *reading.spelt())
    names, lengths, suffixes = inherited.named(*named) if inherited else named
    sections = {
        "counts": hierarchy.counts,
        "suffixes": suffixes,
        **step_sections(hierarchy.steps),
        **texts_sections("names", names),
    }
    return sections, hierarchy.kinds, np.bincount(lengths)[1:].tolist()


def _weighed(
    data: TrainingSet, nodes: dict[str, Array], kinds: Ints, support: int, progress: Progress
) -> tuple[Floats, list[Head]]:
    """The weights, by node and column, and the heads that read them."""
    targets, reading, edges = data.targets.targets, data.reading, edges_in(nodes)
    scalings = {each.kind: scaling_for(each.kind, grammar=bool(data.grammar)) for each in targets}
    by_scaling = {
        scaling: Design.of(
            matrix_of(reading.tokens, reading.cues, data.words, edges, scaling),
            kinds,
            edges.keys[1:],
            data.words,
            data.lexicon,
            support,
        )
        for scaling in set(scalings.values())
    }
    designs: dict[str, Design] = {kind: by_scaling[scaling] for kind, scaling in scalings.items()}
    if data.inherited:
        ticked = "score" in data.comments.column_names
        learnt = adapt(
            designs,
            targets,
            data.copies,
            progress,
            inherited=data.inherited,
            labels=data.targets.shared,
            ticks=distinct(data.comments["score"])[1] if ticked else None,
        )
    else:
        learnt = learn(designs, targets, data.copies, progress)
    weights = np.zeros((len(kinds), len(learnt.columns)), np.float32)
    for number, column in enumerate(learnt.columns):
        weights[: len(column), number] = column
    return weights, learnt.heads


def _is_asked(question: str, vocabulary: Vocabulary) -> bool:
    return question == EVERY_QUESTION or cue_name("question", question) in vocabulary.words


def _occurrence_sections(tokens: Tokens, count: int, words: int) -> dict[str, Array]:
    """Which of the first `count` comments hold each content word."""
    offsets = tokens.offsets[: count + 1]
    owners = np.arange(count, dtype=np.int32).repeat(np.diff(offsets))
    content = tokens.is_content[: offsets[-1]]
    pairs = tokens.words[: offsets[-1]][content].astype(np.int64) << 32 | owners[content]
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
