"""The graph in Neo4j. The benchmark's graphs are named `benchmark-…` and removed afterwards."""

from contextlib import contextmanager
from functools import partial

import neo4j
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import graphnlp
from benchmarks.speed.in_process import arguments
from benchmarks.speed.workshop import medians, seconds
from graphnlp._plumbing.jit import compile_kernels
from graphnlp.stores.neo4j.database import login_for

BARE = "UNWIND range(1, 10000) AS i CREATE (:BenchmarkNode {i: i})-[:NEXT]->(:BenchmarkNode {i: i})"
BARE_SIZE, BARE_BATCHES = 30_000, 20
TIDY = "MATCH (n:BenchmarkNode) CALL (n) { DETACH DELETE n } IN TRANSACTIONS"
SIZE = "RETURN COUNT { () } + COUNT { ()-->() }"


@contextmanager
def loaded(workshop, corpus):
    name = f"benchmark-{corpus}"
    graphnlp.open(workshop.graph(corpus)).save(workshop.neo4j, name=name, replace=True)
    with graphnlp.open(workshop.neo4j, name=name) as graph:
        try:
            yield graph
        finally:
            graph.store.remove()


def first_pass(workshop, corpus, texts, questions):
    with graphnlp.open(workshop.neo4j, name=f"benchmark-{corpus}") as graph:
        return seconds(partial(graph.predict, texts, questions))


def walk(workshop):
    compile_kernels()
    vader = SentimentIntensityAnalyzer().polarity_scores
    for corpus in "nhs2", "ratemds":
        texts, questions = arguments(workshop.split(corpus).test)
        with loaded(workshop, corpus) as graph:
            for _ in range(10):  # the server compiles as it runs
                graph.predict(texts, questions)
            peer, ours = medians(
                partial(seconds, lambda texts=texts: list(map(vader, texts))),
                partial(first_pass, workshop, corpus, texts, questions),
                runs=9,
            )
            review = " ".join(" ".join(texts).split()[:700])
            (long,) = medians(partial(seconds, partial(graph.explain, review)))
            remote = graph.classify(texts, questions)
        local = graphnlp.open(workshop.graph(corpus)).classify(texts, questions)
        yield (
            f"{corpus}: {(remote.predicted != local.predicted).sum()} labels differ, "
            f"probabilities by at most {(remote.probability - local.probability).abs().max():.0e}"
        )
        yield (
            f"{corpus}: VADER {len(texts) / peer:,.0f}/s; newly opened {peer / ours:.2f}x; "
            f"explaining 700 words {long * 1e3:.0f} ms"
        )


def load(workshop):
    driver = neo4j.GraphDatabase.driver(workshop.neo4j, auth=login_for(workshop.neo4j))
    with driver, driver.session() as session:
        batches = [seconds(lambda: session.run(BARE).consume()) for _ in range(2 * BARE_BATCHES)]
        bare = BARE_SIZE * BARE_BATCHES / sum(batches[BARE_BATCHES:])  # the first half warms up
        session.run(TIDY).consume()
        graph, before = graphnlp.open(workshop.graph("ratemds")), session.run(SIZE).single()[0]
        elapsed = seconds(partial(graph.save, workshop.neo4j, name="benchmark-load"))
        written = session.run(SIZE).single()[0] - before
    graphnlp.open(workshop.neo4j, name="benchmark-load").store.remove()
    yield (
        f"{written:,} nodes and edges in {elapsed:.0f} s; bare CREATE {bare:,.0f}/s; "
        f"{written / elapsed / bare:.2f}x"
    )
