"""The README and each page of the manual, followed word for word."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import uuid
from pathlib import Path

import openpyxl
import pytest

from graphnlp.cli.app import COMMANDS
from graphnlp.methods.registry import METHODS
from graphnlp.stores import locations

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(sh|console|python|pycon)\n(.*?)^```", re.MULTILINE | re.DOTALL)
ADDRESS = "bolt://localhost:7687"

# These need the network, a fixed port or a cluster. Each has tests of its own.
ELSEWHERE = re.compile(r"graphnlp (neo4j|serve)|llm|spark")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda p: p.relative_to(ROOT).as_posix())


@pytest.fixture
def desk(cli, sample, tmp_path):
    """A folder with the files that the examples name. Those with labels are the sample."""
    stars = sample.label.map({"praise": 5, "complaint": 1})
    rows = sample.assign(staff=stars, punctuality=stars, specialty=sample.ward, doctor=sample.id)
    rows.to_csv(tmp_path / "reviews.csv", index=False)
    sample.to_csv(tmp_path / "coded.csv", index=False)
    sample.rename(columns={"text": "Comment"}).to_excel(tmp_path / "coded.xlsx", index=False)
    (tmp_path / "docs").mkdir()
    for folder in tmp_path, tmp_path / "docs":
        shutil.copy(ROOT / "docs/survey.csv", folder)


@pytest.mark.slow
@every_page
def test_the_examples_run_and_print_what_is_shown(page, desk, cli, sample, request, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    monkeypatch.setattr(locations, "DEFAULT_NAME", uuid.uuid4().hex)
    text = page.read_text("utf-8")
    if ADDRESS in text:
        text = text.replace(ADDRESS, request.getfixturevalue("neo4j"))
    if page != README and page.parent.name != "tutorials":
        assert cli("train", "sample").code == 0

    names = {}
    for kind, block in BLOCK.findall(text):
        if kind in ("python", "pycon"):
            if not ELSEWHERE.search(block):
                _run_python(kind, block, names)
            continue
        for command, shown in _commands(kind, block):
            if command.startswith("export GRAPHNLP_GRAPH="):
                monkeypatch.setenv("GRAPHNLP_GRAPH", command.partition("=")[2])
            if _runs_here(command):
                _do_the_readers_part(command, sample)
                ran = cli(*_arguments(command))
                assert ran.code == 0, f"{command}\n{ran.err}"
                assert shown is None or _lines(ran.out + ran.err) == _lines(shown), command


@pytest.mark.slow
def test_the_readme_works_as_installed(desk, sample, pytestconfig, monkeypatch):
    """Each command that needs no server, as a process of its own, away from the checkout."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    program = pytestconfig.option.program or Path(sysconfig.get_path("scripts"), "graphnlp")
    blocks = BLOCK.findall(README.read_text("utf-8"))
    commands = [line for block in blocks for line, _ in _commands(*block)]
    commands = [command for command in commands if _runs_here(command) and ADDRESS not in command]
    assert commands
    for command in commands:
        _do_the_readers_part(command, sample)
        ran = subprocess.run([program, *_arguments(command)], capture_output=True, encoding="utf-8")
        assert ran.returncode == 0, f"{command}\n{ran.stderr}"


def _run_python(kind, block, names):
    if kind == "python":
        exec(block, names)
        return
    session = doctest.DocTestParser().get_doctest(block, names, "the page", None, 0)
    assert not doctest.DocTestRunner().run(session, clear_globs=False).failed
    names.update(session.globs)


def _commands(kind, block):
    """Each command, with the output that is shown for it, if any."""
    if kind == "sh":
        return [(line, None) for line in block.replace("\\\n", " ").splitlines()]
    return [part.split("\n", 1) for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]


def _runs_here(command):
    return command.startswith("graphnlp ") and not ELSEWHERE.search(command)


def _arguments(command):
    return shlex.split(command, comments=True)[1:]


def _lines(output):
    """Without the day's date, or the progress that a slow machine prints."""
    lines = re.sub(r"\d{4}-\d\d-\d\d", "DATE", output).strip().splitlines()
    return [line.rstrip() for line in lines if not line.endswith("...")]


def _do_the_readers_part(command, sample):
    """What a page asks its reader to do by hand before this command."""
    match _arguments(command):
        case ["check", file]:
            _write_labels(file, "label", sample)
        case ["teach", "--input", "classified.xlsx"]:
            _write_labels("classified.xlsx", "predicted", sample)
        case ["teach", "--input", file]:
            _write_labels(file, "label", sample)
        case [*_, "--answers", file]:
            prompt = Path("prompt.txt").read_text("utf-8")
            answers = [f"{n}, complaint, 0.6" for n in re.findall(r"^(\d+)\. ", prompt, re.M)]
            Path(file).write_text("\n".join([re.search(r"Set \w+", prompt)[0], *answers]), "utf-8")


def _write_labels(file, heading, sample):
    labels = dict(zip(sample.text, sample.label, strict=True))
    workbook = openpyxl.load_workbook(file)
    columns = {cells[0].value: cells[1:] for cells in workbook.worksheets[0].columns}
    for comment, cell in zip(columns["text"], columns[heading], strict=True):
        cell.value = labels.get(comment.value)
    workbook.save(file)


@pytest.mark.slow
def test_the_site_builds_without_a_warning_and_has_the_reference(tmp_path):
    command = [sys.executable, "-m", "sphinx", "--fail-on-warning", "-q", ROOT / "docs", tmp_path]
    built = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert built.returncode == 0, built.stderr
    commands = (tmp_path / "reference/commands.html").read_text("utf-8")
    assert [name for name in COMMANDS if f'id="graphnlp-{name}"' not in commands] == []
    assert "Graph.predict" in (tmp_path / "reference/python.html").read_text("utf-8")


def test_the_survey_is_the_sample_without_its_answers(sample):
    survey = sample.drop(columns=["label", "topics"]).to_csv(index=False, lineterminator="\n")
    assert (ROOT / "docs/survey.csv").read_text("utf-8") == survey


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_documented(command):
    assert any(f"graphnlp {command}" in page.read_text("utf-8") for page in PAGES)


def test_every_method_is_in_the_help_and_the_manual(cli):
    page = (ROOT / "docs/explanation/methods.md").read_text("utf-8")
    shown = cli("classify", "--help").out
    assert [name for name in METHODS if f"`{name}`" not in page or name not in shown] == []


def test_the_readme_links_every_page():
    linked = {ROOT / path for path, _ in _links(README)}
    assert set(PAGES) - linked == {README, ROOT / "docs/index.md"}


@every_page
def test_no_example_imports_a_deep_path(page):
    assert not re.findall(r"(?:from|import) graphnlp\.\w+\.", page.read_text("utf-8"))


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", ROOT / "data/README.md"],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_every_link_leads_somewhere(page):
    for path, anchor in _links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def _links(page):
    return re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
