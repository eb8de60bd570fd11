"""Load `graphnlp serve` from this machine: first classifying alone, then with teaching going on.

It serves a scratch copy of the graph, so the original is taught nothing.

    python -m benchmarks.serving --seconds 60
    python -m benchmarks.serving --seconds 60 --neo4j bolt://localhost:7687
"""

import http.client
import json
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import count, cycle
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import pandas as pd
import typer
from typer import Option

import graphnlp
from graphnlp import corpora

TOKEN = secrets.token_urlsafe()
TEACHERS = 4
PAUSE_AFTER_LESSON = 0.25


class Client:
    """One kept-alive connection, which tallies its requests."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.latencies: list[float] = []
        self.errors: Counter[str] = Counter()
        self.taught: dict[str, str] = {}

    def post(self, path: str, **body: Any) -> bytes | None:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {TOKEN}"}
        try:
            self.connection.request("POST", path, json.dumps(body).encode(), headers)
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException) as error:
            self.errors[type(error).__name__] += 1
            self.connection.close()
            return None
        if response.status != 200:
            self.errors[f"{path} {response.status}"] += 1
            return None
        return content

    def classify(self, texts: list[str], until: float) -> None:
        for text in cycle(texts):
            if (started := time.monotonic()) >= until:
                return
            if self.post("/classify", text=text):
                self.latencies.append(time.monotonic() - started)

    def teach(self, name: int, labels: list[str], until: float) -> None:
        for number, label in zip(count(), cycle(labels)):
            if time.monotonic() >= until:
                return
            text = f"I was in bay {name} on day {number}"
            if self.post("/teach", text=text, label=label):
                self.taught[text] = label
            time.sleep(PAUSE_AFTER_LESSON)


@contextmanager
def serving(location: str, name: str | None) -> Iterator[int]:
    """The port of a server in a process of its own."""
    command = [sys.executable, "-m", "graphnlp", "serve", "--port", "0", "--graph", location]
    command += ["--name", name] if name else []
    environment = os.environ | {"GRAPHNLP_TOKEN": TOKEN}
    with tempfile.NamedTemporaryFile() as log:
        server, said = subprocess.Popen(command, stderr=log, env=environment), Path(log.name)
        try:
            while not (address := re.search(r"http://127\.0\.0\.1:(\d+)", said.read_text())):
                if server.poll() is not None:
                    raise SystemExit("The server did not start.")
                time.sleep(0.1)
            yield int(address[1])
        finally:
            server.terminate()
            server.wait()
            typer.echo(said.read_text(), err=True, nl=False)


def load(port: int, texts: list[str], labels: list[str], size: int, seconds: int) -> list[Client]:
    """With `labels`, some of the clients teach."""
    clients, until = [Client(port) for _ in range(size)], time.monotonic() + seconds

    def work(number: int, client: Client) -> None:
        with closing(client.connection):
            if labels and number < TEACHERS:
                client.teach(number, labels, until)
            else:
                start = number * len(texts) // size
                client.classify(texts[start:] + texts[:start], until)

    with ThreadPoolExecutor(size) as pool:
        list(pool.map(work, count(), clients))
    return clients


def measured(graph: graphnlp.Graph, clients: list[Client], seconds: float) -> dict[str, Any]:
    """A lesson is lost if the server accepted it and the store lacks it, or does not follow it."""
    latencies = [latency for client in clients for latency in client.latencies]
    percentiles = statistics.quantiles(latencies, n=100) if len(latencies) > 1 else []
    taught = {text: label for client in clients for text, label in client.taught.items()}
    stored = {lesson.text: lesson.label for lesson in graph.lessons}
    followed = dict(zip(taught, graph.predict(list(taught)), strict=True))
    return {
        "classified": len(latencies),
        "per_second": round(len(latencies) / seconds),
        **{f"p{p}_ms": round(1000 * percentiles[p - 1], 1) for p in (50, 99) if percentiles},
        "errors": dict(sum((client.errors for client in clients), Counter())),
        "lessons": len(taught),
        "lost_lessons": sum(not stored.get(t) == followed[t] == taught[t] for t in taught),
    }


def main(
    graph: Annotated[Path | None, Option(help="A graph file. By default, the sample's.")] = None,
    texts: Annotated[Path | None, Option(help="A CSV file with a column called text.")] = None,
    neo4j: Annotated[str | None, Option(help="Serve from this local Neo4j address.")] = None,
    seconds: Annotated[int, Option(min=1, max=600, help="For each of the two loads.")] = 60,
    clients: Annotated[int, Option(min=TEACHERS + 1, max=128)] = 32,
) -> None:
    """Print a line of JSON for each load. Fail on any error or lost lesson."""
    if neo4j and urlsplit(neo4j).hostname not in ("localhost", "127.0.0.1", "::1"):
        raise typer.BadParameter("--neo4j must be on this machine.")
    sample = corpora.load("sample")
    source = graphnlp.open(graph) if graph else graphnlp.train(sample, context="question")
    comments = list((pd.read_csv(texts, dtype=str, na_filter=False) if texts else sample)["text"])
    failed = False
    with scratch_copy(source, neo4j) as (copy, location, name), serving(location, name) as port:
        for title, labels in ("classifying", []), ("teaching too", copy.labels):
            started = time.monotonic()
            finished = load(port, comments, labels, clients, seconds)
            result = measured(copy, finished, time.monotonic() - started)
            typer.echo(json.dumps({"load": title, **result}))
            failed |= bool(result["errors"] or result["lost_lessons"])
    raise typer.Exit(failed)


@contextmanager
def scratch_copy(
    source: graphnlp.Graph, neo4j: str | None
) -> Iterator[tuple[graphnlp.Graph, str, str | None]]:
    with tempfile.TemporaryDirectory() as folder:
        location = neo4j or str(Path(folder, "served.graph"))
        name = f"serving-{uuid.uuid4().hex}" if neo4j else None
        source.save(location, name=name)
        with graphnlp.open(location, name=name) as copy:
            try:
                yield copy, location, name
            finally:
                copy.store.remove()


if __name__ == "__main__":
    typer.run(main)
