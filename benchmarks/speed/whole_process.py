"""Commands from start to exit, beside scripts that do the same with a peer."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.peers import PEER_SCRIPTS, FastText
from benchmarks.speed.workshop import medians, seconds

GRAPHNLP = Path(sys.executable).with_name("graphnlp")


def run(*command):
    """Its seconds, and its peak memory in MB."""
    timed = ["/usr/bin/time", "--format", "%e %M", *command]
    report = subprocess.run(timed, check=True, capture_output=True, text=True).stderr
    elapsed, kilobytes = report.splitlines()[-1].split()
    return float(elapsed), int(kilobytes) / 1024


def start(workshop):
    comment = "The doctor took a long time to talk to me, and the recepshunist wasn’t kind"
    bare = sys.executable, "-c", "import numpy, typer"
    for graph in workshop.graph("ratemds"), Path("starter"):
        commands = (GRAPHNLP, "classify", comment, "--graph", graph), bare
        timers = [partial(seconds, partial(subprocess.check_output, each)) for each in commands]
        ours, theirs = medians(*timers, runs=15)
        yield f"{graph.stem}: {ours * 1e3:.0f} ms, {ours / theirs:.2f}x importing numpy and typer"


def classify_file(workshop):
    graph, model = workshop.graph("sentences"), workshop.fasttext("sentences")
    output = workshop.folder / "classified.csv"
    for rows in 100_000, 1_000_000:
        repeated = partial(_repeated, workshop.split("sentences").test, rows)
        source = workshop.csv(f"sentences-{rows}", repeated)
        ours = GRAPHNLP, "classify", "--input", source, "--output", output, "--graph", graph
        one, two = (min(run(*ours, *more) for _ in range(2)) for more in (["--threads", "1"], []))
        peer = run(*PEER_SCRIPTS, "classify", model, source, output)
        yield (
            f"{rows:,} rows: fastText {peer[0]:.1f} s; one thread {peer[0] / one[0]:.2f}x, "
            f"{one[1]:.0f} MB; by default {peer[0] / two[0]:.2f}x, {two[1]:.0f} MB"
        )


def train(workshop):
    for name in "imdb", "sentences":
        rows = workshop.split(name).train
        source = workshop.csv(f"{name}-train", partial(rows.sample, frac=1, random_state=0))
        lines = workshop.folder / "train.txt"
        labelled = zip(rows["label"], FastText.prepared(rows["text"]), strict=True)
        lines.write_text("".join(f"__label__{label} {text}\n" for label, text in labelled))
        ours = min(_train(workshop, source) for _ in range(2))
        model, options = workshop.folder / "peer.bin", json.dumps(FastText(thread=2).options)
        peers = {
            "fastText": run(*PEER_SCRIPTS, "train-fasttext", lines, model, options),
            "SVC": run(*PEER_SCRIPTS, "train-svc", source),
        }
        versus = (
            f"{p} {s:.1f} s ({s / ours[0]:.1f}x), {mb:.0f} MB" for p, (s, mb) in peers.items()
        )
        yield f"{name}: {ours[0]:.1f} s, {ours[1]:.0f} MB; {'; '.join(versus)}"


def scale(workshop):
    for rows in 100_000, 1_000_000, 2_700_000:
        source = workshop.csv(f"generated-{rows}", partial(_generated, workshop, rows))
        elapsed, memory = _train(workshop, source)
        yield f"{rows:,} generated reviews: {elapsed:.0f} s, {memory:,.0f} MB"


def adapt(workshop):
    rows = workshop.split("ratemds").train[["text"]][:10_000]
    source = workshop.csv("unlabelled", lambda: rows)
    elapsed, memory = min(_train(workshop, source, "--base", "starter") for _ in range(2))
    yield f"10,000 reviews: {elapsed:.1f} s, {memory:,.0f} MB"


def many_labels(workshop):
    rows = workshop.split("nhs1").train[["text"]][:5_000]
    source = workshop.csv("labels", lambda: rows.assign(label=np.arange(len(rows)) % 200))
    elapsed, _ = _train(workshop, source)
    size = (workshop.folder / "timed.graph").stat().st_size
    yield f"200 labels on 5,000 rows: {elapsed:.1f} s, a file of {size / 1e6:.0f} MB"


def _train(workshop, source, *options):
    graph = workshop.folder / "timed.graph"
    return run(GRAPHNLP, "train", source, "--replace", "--graph", graph, *options)


def _repeated(rows, count):
    return rows.iloc[np.arange(count) % len(rows)]


def _generated(workshop, count):
    """Reviews of about 60 words: four runs of ratemds words, and a name from a growing supply."""
    rng, rows = np.random.default_rng(0), workshop.split("ratemds").train
    words = {label: " ".join(part["text"]).split() for label, part in rows.groupby("label")}
    labels = rng.choice(rows["label"], count)
    starts = rng.integers(min(map(len, words.values())) - 15, size=(count, 4)).tolist()
    texts = [
        " ".join([*(word for s in runs for word in words[label][s : s + 15]), f"name{name}"])
        for label, runs, name in zip(labels, starts, rng.zipf(1.1, count), strict=True)
    ]
    return pd.DataFrame({"text": texts, "label": labels})
