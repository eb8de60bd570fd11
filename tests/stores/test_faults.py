"""Real processes, killed, starved and raced. The old graph or the new one always opens whole."""

import os
import random
import signal
import subprocess
import sys
import time
import uuid

import pytest

import graphnlp
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.stores.local_server.server import LocalServer
from tests.graphs import claims, contents, differing, leftovers, nodes_of, opened, options, saved
from tests.servers import free_port
from tests.systems import posix_only

pytestmark = pytest.mark.slow

KNIFE = "This surgeon is knife happy"

# Runs a command in a fork for each number read, so that the imports are paid for once. The fork is
# killed at that call or return in the storage code. Prints how many there were, or "killed".
KILLER = """
import os, signal, sys
import graphnlp.model.rebuilding, graphnlp.stores.neo4j.store
from graphnlp.cli.app import main

graphnlp.train("warm.csv").teach("Superb tea", "praise")
steps, answers = 0, os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # the command's own output is no answer

def step(frame, event, _):
    global steps
    if frame.f_code.co_filename.endswith(("atomic.py", "neo4j/database.py", "stores/file.py")):
        steps += 1
        if steps == fatal:
            print("killed", file=answers, flush=True)
            os.kill(os.getpid(), signal.SIGKILL)

for fatal in map(int, sys.stdin):
    if not os.fork():
        try:
            sys.setprofile(step)
            main()
        finally:
            print(steps, file=answers, flush=True)
            os._exit(0)
    os.wait()
"""


def python(*arguments, **settings):
    return subprocess.Popen([sys.executable, *map(str, arguments)], text=True, **settings)


@posix_only
@pytest.mark.parametrize("command", ["train", "teach", "copy"])
def test_a_writer_killed_at_any_point_leaves_the_old_graph_or_the_new(
    sample, place, tmp_path, command
):
    old = graphnlp.train(sample[:15])
    sample[15:30].to_csv(tmp_path / "warm.csv", index=False)
    graphnlp.train(sample[15:30], graph=tmp_path / "new.graph")
    arguments = {
        "train": ("train", "warm.csv", "--add", *options(place)),
        "teach": ("teach", KNIFE, "complaint", *options(place)),
        "copy": ("copy", "new.graph", place[0], "--name", place[1], "--replace"),
    }[command]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with python("-c", KILLER, *arguments, cwd=tmp_path, **pipes) as killer:

        def run(fatal):
            saved(old, place)
            assert leftovers(place) == []
            print(fatal, file=killer.stdin, flush=True)
            return killer.stdout.readline().strip()

        steps, new = int(run(0)), contents(opened(place))
        assert new != contents(old)
        chance, parts = random.Random(0), 5
        for part in range(parts):
            assert run(1 + int((part + chance.random()) * (steps - 1) / parts)) == "killed"
            assert contents(opened(place)) in (contents(old), new)
    opened(place).teach("Superb tea", "praise")
    assert leftovers(place) == []


@posix_only
def test_a_full_disk_is_one_line_and_leaves_the_old_graph(trained, graph_file):
    import resource

    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (graph_file.stat().st_size // 2,) * 2)

    arguments = "-m", "graphnlp", "teach", KNIFE, "complaint", "--graph", graph_file
    with python(*arguments, preexec_fn=fill_the_disk, stderr=subprocess.PIPE) as writer:
        (message,) = writer.stderr.readlines()
    assert writer.returncode == 1
    assert f"Cannot write {graph_file}" in message
    assert differing(graphnlp.open(graph_file), trained) == []
    assert leftovers((graph_file, None)) == []


WRITER = """
import sys, graphnlp, pandas
location, name, who = sys.argv[1:]
graphnlp.train(pandas.DataFrame({"text": ["good", "bad"], "label": ["a", "b"]}))
print("ready", flush=True)
input()
for turn in "xyz":
    graphnlp.open(location, name=name).teach(f"Lesson {who}{turn}", "praise")
    rows = pandas.DataFrame({"text": [f"Comment {who}{turn}"], "label": "praise"})
    graphnlp.train(rows, graph=location, name=name, add=True)
"""


def test_two_writers_and_a_reader_lose_nothing(sample, place):
    graph = saved(graphnlp.train(sample[:30]), place)
    before, seen = graph.header.comments, []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        python("-c", WRITER, *place, "a", **pipes) as one,
        python("-c", WRITER, *place, "b", **pipes) as other,
    ):
        assert one.stdout.readline() == other.stdout.readline() == "ready\n"
        for writer in one, other:
            print(file=writer.stdin, flush=True)
        while None in (one.poll(), other.poll()):
            assert graph.predict(["The staff were very kind"]) == ["praise"]
            whole = graph.store.read(PhraseGraph.whole)
            assert len(whole.comment_columns["text"]) == whole.header.comments
            seen.append(whole.header.comments)
            time.sleep(0.01)
    assert (one.returncode, other.returncode) == (0, 0)
    assert seen == sorted(seen)
    assert (graph.header.comments, len(graph.lessons)) == (before + 6, 6)
    assert leftovers(place) == []


@posix_only
def test_neo4j_dying_in_mid_load_leaves_the_old_graph(small, sample, monkeypatch):
    monkeypatch.delenv("NEO4J_PASSWORD", raising=False)
    server = LocalServer()
    try:
        status = server.up(free_port(), free_port())
        place = status.uri, uuid.uuid4().hex
        old = graphnlp.train(sample[:15])
        current = saved(old, place).store.snapshot().version

        def pull_the_plug(stage, done, total):
            if total and done > total / 3 and server.status().running:
                os.kill(status.pid, signal.SIGKILL)

        with pytest.raises(graphnlp.StoreError, match="Cannot reach Neo4j"):
            small.save(place[0], name=place[1], replace=True, progress=pull_the_plug)
        server.up()
        assert differing(opened(place), old) == []

        (unfinished,) = set(claims(place)) - {current}
        assert nodes_of(place[0], unfinished) > 0
        opened(place).teach(KNIFE, "complaint")
        assert nodes_of(place[0], unfinished) == 0
    finally:
        server.down()
