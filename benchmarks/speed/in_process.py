"""Calls in a running process. fastText's input is prepared beforehand; graphnlp cleans its own."""

import shutil
import statistics
from functools import partial

import fasttext

import graphnlp
from benchmarks.aspect_accuracy import common_topics, joined
from benchmarks.corpora import load
from benchmarks.peers import FastText, texts_of
from benchmarks.speed.workshop import medians, seconds
from graphnlp._plumbing.jit import compile_kernels


def opened(path, split):
    """A graph whose kernels are loaded, and which has read nothing but training comments."""
    compile_kernels()
    graph = graphnlp.open(path)
    graph.predict(*arguments(split.train[:2000]))
    graph.predict(["a mispelt word"])
    return graph


def arguments(rows):
    return rows["text"].tolist(), rows["question"].tolist() if "question" in rows else None


def _against(model, path, split):
    prepared, ours = FastText.prepared(texts_of(split.test)), arguments(split.test)
    used = opened(path, split)
    used.predict(*ours)

    def first(threads):
        return seconds(partial(opened(path, split).predict, *ours, threads=threads))

    peer, one, two, one_again, two_again = medians(
        lambda: seconds(lambda: model.predict(prepared)),
        partial(first, 1),
        partial(first, 2),
        lambda: seconds(lambda: used.predict(*ours, threads=1)),
        lambda: seconds(lambda: used.predict(*ours, threads=2)),
    )
    return (
        f"fastText {len(prepared) / peer:,.0f}/s; first pass {peer / one:.1f}x, "
        f"two cores {one / two:.2f}x that; words met before {peer / one_again:.1f}x, "
        f"two cores {one_again / two_again:.2f}x that"
    )


def predict(workshop):
    for name in "nhs2", "imdb", "sentences":
        model = fasttext.load_model(str(workshop.fasttext(name)))
        yield f"{name}: {_against(model, workshop.graph(name), workshop.split(name))}"


def topics(workshop):
    split = load(workshop.corpora, "nhs2-topics", labelled=False)
    ticks = common_topics(split.train)
    rows = split.train.drop(columns="label").assign(topics=joined(ticks))[ticks.any(axis=1)]
    path = workshop.folder / "topics.graph"
    graphnlp.train(rows, context="question", topics="topics", graph=path, replace=True)
    model = FastText(loss="ova").fit(texts_of(rows), rows["topics"]).model
    model.predict = partial(model.predict, k=-1, threshold=0.5)
    yield _against(model, path, split)


def latency(workshop):
    split = workshop.split("nhs2")
    graph = opened(shutil.copy(workshop.graph("nhs2"), workshop.folder / "taught.graph"), split)
    rows = list(zip(*arguments(split.test), split.test["label"], strict=True))
    graph.explain(rows[0][0])
    explain = [seconds(partial(graph.explain, text, question)) for text, question, _ in rows]
    teach = [seconds(partial(graph.teach, text, label, asked)) for text, asked, label in rows[:20]]
    yield f"explain {statistics.median(explain) * 1e3:.2f} ms"
    yield f"teach {statistics.median(teach) * 1e3:.0f} ms"


def lessons(workshop):
    """An nhs2 graph is taught doctor reviews, which it often gets wrong."""
    graph = graphnlp.open(shutil.copy(workshop.graph("nhs2"), workshop.folder / "taught.graph"))
    reviews, timings = workshop.split("ratemds"), []
    rows = reviews.train[reviews.train["text"].str.contains(" the ")]
    compile_kernels()
    for count in 10, 10_000:
        graph.teach_file(rows[["text", "label"]][:count])
        teach = [seconds(partial(graph.teach, f"Knife happy {n}", "complaint")) for n in range(5)]
        work = partial(graph.predict, reviews.test["text"], threads=1)
        timings.append([statistics.median(teach), min(seconds(work) for _ in range(4))])
    (teach_few, predict_few), (teach_many, predict_many) = timings
    yield f"teach {teach_few * 1e3:.0f} ms among 10, {teach_many * 1e3:.0f} ms among 10,000"
    yield f"predict {predict_many / predict_few:.1f}x as long among 10,000"
