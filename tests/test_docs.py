"""The README and each page of docs/, followed word for word."""

import re
import shlex
import shutil
import subprocess
import sysconfig
import uuid
from pathlib import Path

import pytest

from graphnlp.cli.app import COMMANDS
from graphnlp.stores import locations

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
ADDRESS = "bolt://localhost:7687"

# These need the network, a fixed port or a cluster. Each has tests of its own.
ELSEWHERE = re.compile(r"graphnlp (neo4j|serve)|nhs-fft|movie-reviews|llm|LocalServer|spark")


@pytest.fixture
def desk(cli, sample, tmp_path):
    """A folder with the files that the examples name, made from the sample."""
    stars = sample.label.map({"praise": 5, "complaint": 1})
    rows = sample.assign(staff=stars, punctuality=stars, specialty=sample.ward, doctor=sample.id)
    rows["Comment"] = rows.text
    for name in "survey", "month", "march", "reviews":
        rows.to_csv(tmp_path / f"{name}.csv", index=False)
        rows.to_excel(tmp_path / f"{name}.xlsx", index=False)
    shutil.copytree(ROOT / "data", tmp_path / "data")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_is_shown(page, desk, cli, neo4j, sample, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    if page.name != "README.md":
        assert cli("train", "sample").code == 0
    names = {"frame": sample}
    monkeypatch.setattr(locations, "DEFAULT_NAME", uuid.uuid4().hex)

    for kind, block in BLOCK.findall(page.read_text(encoding="utf-8").replace(ADDRESS, neo4j)):
        if kind == "python":
            if not ELSEWHERE.search(block):
                exec(block, names)
            continue
        for command, shown in _commands(kind, block):
            if command.startswith("export GRAPHNLP_GRAPH="):
                monkeypatch.setenv("GRAPHNLP_GRAPH", neo4j)
            if command.startswith("graphnlp ") and not ELSEWHERE.search(command):
                ran = cli(*shlex.split(command, comments=True)[1:])
                assert ran.code == 0, f"{command}\n{ran.err}"
                assert shown is None or _lines(ran.out + ran.err) == _lines(shown), command


@pytest.mark.slow
def test_the_readme_works_as_installed(desk, pytestconfig, monkeypatch):
    """Each command that needs no server, as a process of its own, away from the checkout."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    program = pytestconfig.option.program or Path(sysconfig.get_path("scripts"), "graphnlp")
    blocks = [each for each in BLOCK.findall(PAGES[0].read_text("utf-8")) if each[0] != "python"]
    commands = [line for block in blocks for line, _ in _commands(*block) if ADDRESS not in line]
    commands = [c for c in commands if c.startswith("graphnlp ") and not ELSEWHERE.search(c)]
    assert commands
    for command in commands:
        arguments = shlex.split(command, comments=True)[1:]
        ran = subprocess.run([program, *arguments], capture_output=True, encoding="utf-8")
        assert ran.returncode == 0, f"{command}\n{ran.stderr}"


def _commands(kind, block):
    """Each command, with the output that is shown for it, if any."""
    if kind == "sh":
        return [(line, None) for line in block.replace("\\\n", " ").splitlines()]
    return [part.split("\n", 1) for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]


def _lines(output):
    return [line.rstrip() for line in output.strip().splitlines()]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_documented(command):
    assert any(f"graphnlp {command}" in page.read_text(encoding="utf-8") for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
