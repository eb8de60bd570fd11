"""The parts of the accuracy benchmark that are about topics, their polarity, and ratings."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.multiclass import OneVsRestClassifier

import graphnlp
from benchmarks.corpora import Split
from benchmarks.peers import linear_svc, texts_of, tfidf
from graphnlp.evaluation.metrics import rating_scores, topic_f1

FEWEST_TOPIC_ROWS = 30
RATED = ["staff", "punctuality", "helpfulness", "knowledge"]
RESTAURANT_ASPECTS = ["food", "service", "ambiance", "noise"]
POLARITIES = ["Positive", "Negative"]


def topics(split: Split) -> Iterator[dict]:
    train, test = split
    taught = common_topics(train)
    graph = graphnlp.train(train, context=split.context, topics="topics")
    ours = _ticks(graph.classify(test["text"], test.get("question"))["predicted_topics"])
    truth, ours = (
        ticks.reindex(columns=taught.columns, fill_value=False).to_numpy()
        for ticks in (_ticks(test["topics"]), ours)
    )
    learnt, unseen = _vectors(split)
    svc = OneVsRestClassifier(linear_svc()).fit(learnt, taught).predict(unseen).astype(bool)
    for name, predicted in ("graphnlp", ours), ("TF-IDF + SVC", svc):
        macro, micro = topic_f1(truth, predicted)
        yield {
            "classifier": name,
            "topics": truth.shape[1],
            "macro F1": f"{macro:.3f}",
            "micro F1": f"{micro:.3f}",
        }


def ratings(split: Split) -> Iterator[dict]:
    """Each cell is macro F1, then MSE. A blank counts as the commonest rating."""
    train, test = (part[RATED].apply(pd.to_numeric) for part in split)
    graph = graphnlp.train(split.train.drop(columns="label"), ratings=RATED, features="specialty")
    verdicts = graph.classify(split.test["text"], features={"specialty": split.test["specialty"]})
    learnt, unseen = _vectors(split)

    def peer(model, aspect: str) -> np.ndarray:
        rated = train[aspect].notna().to_numpy()
        return model.fit(learnt[rated], train[aspect][rated]).predict(unseen).round().clip(1, 5)

    contenders = {
        "graphnlp": lambda aspect: verdicts[f"predicted_{aspect}"].fillna(train[aspect].mode()[0]),
        "TF-IDF + SVC": lambda aspect: peer(linear_svc(), aspect),
        "TF-IDF + ridge": lambda aspect: peer(Ridge(), aspect),
        "always 5": lambda aspect: np.full(len(test), 5),
    }
    for name, predict in contenders.items():
        scores = {aspect: rating_scores(test[aspect], predict(aspect))[:2] for aspect in RATED}
        scores["mean"] = np.mean(list(scores.values()), axis=0)
        cells = {aspect: f"{f1:.3f} / {mse:.3f}" for aspect, (f1, mse) in scores.items()}
        yield {"macro F1 / MSE": name, **cells}


def polarity(split: Split) -> Iterator[dict]:
    """Over the aspects that a test review marks as positive or negative."""
    train, test = split
    named = joined(train[RESTAURANT_ASPECTS].isin(POLARITIES))
    graph = graphnlp.train(train[["text", "label"]].assign(topics=named), topics="topics")
    verdicts = graph.classify(test["text"], details=True)
    raised = zip(verdicts["predicted_topics"], verdicts["topic_labels"], strict=True)
    own = pd.DataFrame([dict(zip(t.split("|"), p.split("|"), strict=True)) for t, p in raised])

    marks = test[RESTAURANT_ASPECTS].stack()
    truth = marks[marks.isin(POLARITIES)].str.lower()
    of_topic = own.stack().reindex(truth.index)
    reviews = verdicts.iloc[truth.index.get_level_values(0)].set_axis(truth.index)
    leans_positive = reviews["probability_positive"] > reviews["probability_negative"]
    right = {
        "topic's label": of_topic == truth,
        "review's label": reviews["predicted"] == truth,
        "review's label, never neutral": leans_positive == (truth == "positive"),
    }
    disagree = truth.groupby(level=0).transform("nunique") > 1
    for name, kept in ("all", truth.notna()), ("aspects disagree", disagree):
        found = kept & of_topic.notna()
        yield {
            "reviews": name,
            "marked aspects": f"{kept.sum():,}",
            "raised by graphnlp": f"{found.sum():,}",
            **{f"right by the {way}": f"{hits[found].mean():.1%}" for way, hits in right.items()},
        }


def common_topics(rows: pd.DataFrame) -> pd.DataFrame:
    ticks = _ticks(rows["topics"])
    return ticks.loc[:, ticks.sum() >= FEWEST_TOPIC_ROWS]


def joined(ticks: pd.DataFrame) -> pd.Series:
    return ticks.apply(lambda row: "|".join(row.index[row]), axis=1)


def _ticks(cells: pd.Series) -> pd.DataFrame:
    return cells.str.get_dummies("|").drop(columns="", errors="ignore").astype(bool)


def _vectors(split: Split) -> tuple:
    vectoriser = tfidf()
    return vectoriser.fit_transform(texts_of(split.train)), vectoriser.transform(
        texts_of(split.test)
    )
