"""The classifier as a scikit-learn estimator."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets, is_multilabel
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from graphnlp._plumbing.arrays import Array, Floats
from graphnlp.api.graph import Graph
from graphnlp.errors import InputError
from graphnlp.evaluation.answers import gathered
from graphnlp.graph.inputs import Inputs
from graphnlp.methods.registry import DEFAULT_METHOD, method_named
from graphnlp.model.building import build
from graphnlp.model.recipe import Recipe
from graphnlp.model.targets import SAMPLE_WEIGHT
from graphnlp.stores.memory import MemoryStore
from graphnlp.tables.arrow import from_strings
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.targets import UNKNOWN_TOPICS
from graphnlp.tables.values import tidy, value_key
from graphnlp.text.settings import Dictionary, Roots, text_settings
from graphnlp.text.texts import as_text
from graphnlp.verdicts.deciding import Verdicts
from graphnlp.verdicts.policy import Policy


class GraphClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`X` is a column of texts, or two columns: the text, then the question that it answers.

    `y` is a column of labels, or for several labels a row, a matrix of 0 and 1. `method_options`
    are the method's own, such as `{"k": 5}`, and the text settings are those of `graphnlp.train`.
    A text that is blank or has no evidence gets each label's share of the training comments.

    Weights and several labels a row need the method `weighted`, and `class_weight` needs one label
    a row. Evidence still counts each comment once. After `fit`, `graph_` is the trained `Graph`,
    and `label_names_` are its names for `classes_`. A pickle holds the training comments.
    """

    def __init__(
        self,
        *,
        method: str = DEFAULT_METHOD,
        method_options: Mapping[str, Any] | None = None,
        class_weight: Literal["balanced"] | Mapping[Any, float] | None = None,
        language: str = "english",
        roots: Roots = "stem",
        spelling: bool = True,
        wordnet: bool = False,
        abbreviations: Dictionary | None = None,
        synonyms: Dictionary | None = None,
    ) -> None:
        self.method, self.method_options, self.class_weight = method, method_options, class_weight
        self.language, self.roots, self.spelling, self.wordnet = language, roots, spelling, wordnet
        self.abbreviations, self.synonyms = abbreviations, synonyms

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Only the proportions of `sample_weight` matter. A row of weight 0 is left out."""
        self._policy()
        texts, questions = _columns(X)
        check_consistent_length(texts, y, sample_weight)
        weights = _checked(np.ones(len(texts)) if sample_weight is None else sample_weight)
        self.headings_ = list(X.columns) if isinstance(X, pd.DataFrame) else []
        self.multilabel_ = bool(is_multilabel(y))
        cells, weights = (self._as_topics if self.multilabel_ else self._as_labels)(y, weights)
        uneven = np.ptp(weights[weights > 0]) > 0
        if self.method != DEFAULT_METHOD and (uneven or self.multilabel_):
            raise InputError(
                f"The method '{self.method}' takes one label a row, and counts every row alike. "
                f"For weights or several labels, use '{DEFAULT_METHOD}'."
            )
        rows = pd.DataFrame({"text": texts, "question": questions})
        self.graph_ = self._trained(rows[weights > 0], cells, weights if uneven else None)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The likeliest label; with several a row, 1 for each that is likelier than not."""
        probabilities = self.predict_proba(X)
        if self.multilabel_:
            return (probabilities > 0.5).astype(np.int64)
        predicted: Array = self.classes_[probabilities.argmax(axis=1)]
        return predicted

    def predict_proba(self, X: ArrayLike) -> Floats:
        """By text, then class in the order of `classes_`."""
        check_is_fitted(self, "graph_")
        if isinstance(X, pd.DataFrame) and self.headings_ and set(self.headings_) <= set(X):
            X = X[self.headings_]
        inputs, policy = Inputs.of(*_columns(X)), self._policy()
        return self.graph_.using(lambda c: gathered(self._shares, c, inputs, policy), policy)[0]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.classifier_tags.multi_label = True
        return tags

    def _policy(self) -> Policy:
        return Policy(method=method_named(self.method, **self.method_options or {}))

    def _as_labels(self, y: ArrayLike, weights: Floats) -> tuple[list[str], Floats]:
        check_classification_targets(y)
        labels = column_or_1d(y, warn=True)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        self.label_names_ = _names(self.classes_)
        """What the graph calls each of `classes_`."""
        if self.class_weight == "balanced":
            weights = np.divide(
                weights, np.bincount(codes, weights)[codes], out=0 * weights, where=weights > 0
            )
        else:
            by_class = compute_class_weight(self.class_weight, classes=self.classes_, y=labels)
            weights = _checked(weights * by_class[codes])
        self.class_prior_ = np.bincount(codes, weights) / weights.sum()
        return [self.label_names_[code] for code in codes], weights

    def _as_topics(self, y: Any, weights: Floats) -> tuple[list[str], Floats]:
        if self.class_weight is not None:
            raise InputError(
                "class_weight is for one label a row. With several, give sample_weight."
            )
        given = (y.toarray() if sparse.issparse(y) else np.asarray(y)) > 0
        self.classes_ = np.arange(given.shape[1])
        self.label_names_ = _names(y.columns if isinstance(y, pd.DataFrame) else self.classes_)
        self.class_prior_ = np.average(given, axis=0, weights=weights)
        names = np.array(self.label_names_)
        return ["|".join(sorted(names[row])) for row in given], weights

    def _trained(self, rows: pd.DataFrame, cells: Sequence[str], weights: Floats | None) -> Graph:
        """`cells` and `weights` go by the index of `rows`, and are taken as they are."""
        corpus = read_corpus([rows], Columns(text=("text",), context="question"), unlabelled=True)
        kept, role = rows.index[corpus.rows - 1], "topics" if self.multilabel_ else "label"
        comments: pa.Table = corpus.comments.drop_columns(role)
        comments = comments.append_column(role, from_strings(cells[row] for row in kept))
        if weights is not None:
            scaled = np.maximum(weights[kept] / weights[weights > 0].mean(), 1e-9)
            comments = comments.append_column(SAMPLE_WEIGHT, from_strings(map(str, scaled)))
        target: dict[str, Any] = {role: (role,) if self.multilabel_ else role}
        settings = self.get_params()
        del settings["method"], settings["method_options"], settings["class_weight"]
        recipe = Recipe(text_settings(**settings), replace(corpus.columns, **target))
        return Graph(MemoryStore(build(comments, recipe)))

    def _shares(self, verdicts: Verdicts) -> tuple[Floats]:
        """A label with too few comments to be learnt keeps its prior, or gets 0 among rivals."""
        shares, place = (
            np.tile(self.class_prior_, (len(verdicts.units), 1)),
            self.label_names_.index,
        )
        if verdicts.label:
            given = verdicts.label.probabilities.astype(np.float64)
            # A tie goes to the label that the graph chose.
            given[np.arange(len(given)), verdicts.label.chosen] = np.nextafter(given.max(axis=1), 1)
            shares[:] = 0
            shares[:, list(map(place, verdicts.header.labels))] = given
        else:
            for head in verdicts.header.heads_of("topic"):
                shares[:, place(head.name)] = verdicts.choice(head).probabilities[:, 0]
        return (np.where(verdicts.answered[:, None], shares, self.class_prior_),)


def _columns(X: ArrayLike) -> tuple[list[str], list[str]]:
    cells = np.asarray(X, object)
    cells = cells[:, None] if cells.ndim == 1 else cells
    if cells.ndim != 2 or cells.shape[1] not in (1, 2):
        raise InputError("Give a column of texts, or two columns: the text, then its question.")
    questions = list(map(as_text, cells[:, 1])) if cells.shape[1] == 2 else [""] * len(cells)
    return list(map(as_text, cells[:, 0])), questions


def _checked(weights: ArrayLike) -> Floats:
    numbers = np.asarray(weights, np.float64)
    if numbers.ndim != 1 or not (np.isfinite(numbers) & (numbers >= 0)).all() or not numbers.any():
        raise InputError("Give some rows, whose weights are numbers from 0 up and not all 0.")
    return numbers


def _names(classes: Any) -> list[str]:
    """Each class as text. Those that a graph would not tell apart get their number as well."""
    names = [tidy(str(each)).replace("|", "/") for each in classes]
    keys = [*map(value_key, names), "", UNKNOWN_TOPICS]
    return [
        name if keys.count(keys[number]) == 1 else f"{name} ({number})".lstrip()
        for number, name in enumerate(names)
    ]
