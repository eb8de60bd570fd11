"""Fixtures for every test."""

import io
import sys
import uuid
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pandas as pd
import pytest
from hypothesis import settings

import graphnlp
from graphnlp._plumbing.resources import DATA
from graphnlp.cli.app import main

pytest_plugins = ["tests.servers", "tests.stored", "tests.tiers"]

# A kernel may compile in the middle of any example, so none has a deadline.
settings.register_profile("search", deadline=None, derandomize=False, max_examples=2_000)
settings.register_profile("repeatable", deadline=None, derandomize=True)
settings.load_profile("repeatable")


def pytest_addoption(parser):
    parser.addoption("--program", help="the graphnlp program that runs the README's commands")


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def own_surroundings(tmp_path, monkeypatch):
    """No test sees the developer's graph or local server."""
    monkeypatch.delenv("GRAPHNLP_GRAPH", raising=False)
    monkeypatch.setenv("GRAPHNLP_HOME", str(tmp_path / "graphnlp-home"))


@pytest.fixture(scope="session")
def sample():
    return pd.read_csv(DATA / "sample.csv", dtype=str, keep_default_na=False)


@pytest.fixture(scope="session")
def trained(sample):
    """A graph of the sample, in memory. Do not teach it: use `graph_file` for that."""
    return graphnlp.train(sample, context="question")


@pytest.fixture
def graph_file(trained, tmp_path):
    """The path of a copy of `trained`, which is the default graph of `cli`."""
    trained.save(tmp_path / "phrases.graph")
    return tmp_path / "phrases.graph"


@pytest.fixture
def neo4j(neo4j_server, monkeypatch):
    """The address of a real server, with its login in the environment."""
    monkeypatch.setenv("NEO4J_USERNAME", neo4j_server.username)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.password)
    return neo4j_server.uri


@pytest.fixture(params=["file", "neo4j"])
def place(request, tmp_path):
    """An empty place for a graph, in each store: its location and its name."""
    if request.param == "file":
        return str(tmp_path / "placed.graph"), "default"
    return request.getfixturevalue("neo4j"), uuid.uuid4().hex


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run the command line in this process, in `tmp_path`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin="", stdout=None):
        out, err = (
            io.TextIOWrapper(io.BytesIO(), "utf-8", None, "\n", write_through=True)
            for _ in range(2)
        )
        monkeypatch.setattr(sys, "argv", ["graphnlp", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        with (
            redirect_stdout(stdout or out),
            redirect_stderr(err),
            pytest.raises(SystemExit) as stopped,
        ):
            main()
        return Ran(stopped.value.code, *(s.buffer.getvalue().decode() for s in (out, err)))

    return run
