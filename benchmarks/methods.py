"""Comments a second for each method, from a file on one thread, against its plain pandas oracle.

    python -m benchmarks.methods CORPORA [--corpus nhs2 sst2] [--oracle-comments 100]

graphnlp starts from raw text. The oracle is given the words, and each side is warmed up first.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

import graphnlp
from benchmarks.corpora import Split, load
from graphnlp._plumbing.jit import compile_kernels
from graphnlp.methods.registry import METHODS
from tests.methods.oracle import Oracle, read

_WITHOUT_ORACLE = {"weighted", "llm"}
_KEYWORDS = ["bad", "poor", "rude", "wait"], ["good", "great", "kind", "help"]


def per_second(count: int, work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return count / (time.perf_counter() - started)


def compare(graph: graphnlp.Graph, oracle: Oracle, method: str, texts: list[str], few: int) -> Any:
    """The oracle judges the first `few` texts. So does regression, which fits a model for each."""
    slow, options = getattr(oracle, method.replace("-", "_")), {}
    if method == "keywords":
        options["keywords"] = listed = dict(zip(graph.labels, _KEYWORDS, strict=False))
        by_stem = pd.Series({word: label for label, words in listed.items() for word in words})
        slow = partial(slow, listed=by_stem)
    texts, comments = texts[:few] if method == "regression" else texts, read(graph, texts[:few])
    choices: dict[str, Any] = {"method": method, "threads": 1, **options}
    graph.classify(texts[:few], **choices)
    slow(comments[0])

    predict = per_second(len(texts), lambda: graph.predict(texts, **choices))
    classify = per_second(len(texts), lambda: graph.classify(texts, **choices))
    pandas = per_second(len(comments), lambda: list(map(slow, comments)))
    return {
        "method": method,
        "pandas/s": pandas,
        "predict/s": predict,
        "classify/s": classify,
        "predict x": predict / pandas,
        "classify x": classify / pandas,
    }


def measure(split: Split, few: int) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "phrases.graph"
        graphnlp.train(split.train).save(path)
        with graphnlp.open(path) as graph:
            oracle, texts = Oracle(graph), split.test["text"].tolist()
            for method in METHODS:
                if method not in _WITHOUT_ORACLE:
                    yield compare(graph, oracle, method, texts, few)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    parser.add_argument("--corpus", nargs="+", default=["nhs2", "sst2"])
    parser.add_argument("--oracle-comments", type=int, default=100)
    arguments = parser.parse_args()
    compile_kernels()
    for name in arguments.corpus:
        table = pd.DataFrame(measure(load(arguments.corpora, name), arguments.oracle_comments))
        print(name, table.to_string(index=False, float_format="{:,.1f}".format), sep="\n")


if __name__ == "__main__":
    main()
