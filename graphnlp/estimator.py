"""The classifier as a scikit-learn estimator."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from graphnlp._plumbing.arrays import Array, Floats, Ints
from graphnlp.api.graph import Graph
from graphnlp.api.training import train
from graphnlp.errors import InputError
from graphnlp.evaluation.answers import Answers, answers_of
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.methods.registry import DEFAULT_METHOD
from graphnlp.stores.memory import MemoryStore
from graphnlp.text.settings import Dictionary, Roots
from graphnlp.text.texts import as_text
from graphnlp.verdicts.policy import policy_for


class GraphClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`X` is a column of texts, or two columns: the text, then the question that it answers.

    `method_options` are the method's own, such as `{"k": 5}`; the other parameters are those of
    `graphnlp.train`. A text that is blank or has no evidence gets the commonest label, and each
    label's share of the training comments as its probability.
    """

    def __init__(
        self,
        *,
        method: str = DEFAULT_METHOD,
        method_options: Mapping[str, Any] | None = None,
        language: str = "english",
        roots: Roots = "stem",
        spelling: bool = True,
        wordnet: bool = False,
        abbreviations: Dictionary | None = None,
        synonyms: Dictionary | None = None,
    ) -> None:
        self.method, self.method_options = method, method_options
        self.language, self.roots, self.spelling, self.wordnet = language, roots, spelling, wordnet
        self.abbreviations, self.synonyms = abbreviations, synonyms

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        settings = self.get_params()
        policy_for(settings.pop("method"), **settings.pop("method_options") or {})
        texts, questions = _columns(X)
        labels = column_or_1d(y, warn=True)
        check_consistent_length(texts, labels)
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        self.headings_ = list(X.columns) if isinstance(X, pd.DataFrame) else []
        self.label_names_ = _names(self.classes_)
        """What the graph calls each of `classes_`."""
        rows = {"text": texts, "question": questions, "label": np.take(self.label_names_, codes)}
        self.graph_ = train(pd.DataFrame(rows), context="question", **settings)
        return self

    def predict(self, X: ArrayLike) -> Array:
        chosen = self._answers(X).chosen
        predicted: Array = self.classes_[self._places()[chosen]]
        return predicted

    def predict_proba(self, X: ArrayLike) -> Floats:
        """By text, then class in the order of `classes_`."""
        given = self._answers(X).probabilities
        probabilities = np.zeros((len(given), len(self.classes_)))
        probabilities[:, self._places()] = given
        return probabilities

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        if "graph_" in state:  # a Graph holds locks, and its arrays are all that it needs
            state["graph_"] = dict(self.graph_.store.snapshot().sections)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "graph_" in state:
            state = state | {"graph_": Graph(MemoryStore(PhraseGraph.of(state["graph_"])))}
        super().__setstate__(state)

    def _answers(self, X: ArrayLike) -> Answers:
        check_is_fitted(self)
        if isinstance(X, pd.DataFrame) and self.headings_ and set(self.headings_) <= set(X):
            X = X[self.headings_]
        inputs = Inputs.of(*_columns(X))
        policy = policy_for(self.method, **self.method_options or {})
        return self.graph_.using(lambda classifier: answers_of(classifier, inputs, policy), policy)

    def _places(self) -> Ints:
        """Where each of the graph's labels is in `classes_`."""
        return np.array([self.label_names_.index(name) for name in self.graph_.labels])


def _columns(X: ArrayLike) -> tuple[list[str], list[str]]:
    cells = np.asarray(X, object)
    cells = cells[:, None] if cells.ndim == 1 else cells
    if cells.ndim != 2 or cells.shape[1] not in (1, 2):
        raise InputError("Give a column of texts, or two columns: the text, then its question.")
    questions = list(map(as_text, cells[:, 1])) if cells.shape[1] == 2 else [""] * len(cells)
    return list(map(as_text, cells[:, 0])), questions


def _names(classes: Array) -> list[str]:
    """Classes keep their names if they are plain words that a graph would tell apart."""
    names = [str(each) for each in classes]
    if all(map(str.isalpha, names)) and len(set(map(str.casefold, names))) == len(names):
        return names
    return [f"class {number:03}" for number in range(len(names))]
