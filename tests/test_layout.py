"""Imports point back along the flow of data."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import graphnlp

PACKAGE = Path(graphnlp.__file__).parent
LAYERS = [
    ["errors"],
    ["_plumbing"],
    ["tables"],
    ["text", "corpora"],
    ["graph"],
    ["model"],
    ["stores"],
    ["methods", "flags"],
    ["verdicts"],
    ["report", "explore", "evaluation", "aspects"],
    ["api"],
    ["web", "estimator", "spark"],
    ["cli"],
    ["__main__"],
]
HEIGHTS = {part: height for height, parts in enumerate(LAYERS) for part in parts}


def imported_by(path):
    """Each module of the package that a file imports, even inside a function or for annotations."""
    return {
        ".".join(name[1:end])
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("graphnlp")
        for name in ([*node.module.split("."), alias.name] for alias in node.names)
        for end in (-1, None)
    } - {""}


IMPORTS = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts): imported_by(path)
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}
}


@pytest.mark.parametrize("part", HEIGHTS)
def test_a_part_imports_only_from_those_before_it(part):
    modules = [module for module in IMPORTS if module.split(".")[0] == part]
    others = {name.split(".")[0] for module in modules for name in IMPORTS[module]} - {part}
    assert modules
    assert {other for other in others if HEIGHTS[other] >= HEIGHTS[part]} == set()


def test_every_part_has_its_place():
    assert {module.split(".")[0] for module in IMPORTS} == set(HEIGHTS)


def test_no_two_modules_import_each_other():
    order = list(TopologicalSorter(IMPORTS).static_order())
    assert order.index("graph.snapshot") < order.index("graph.phrase_graph")


def test_only_the_stores_know_which_kind_of_store_a_graph_is_in():
    outside = [names for module, names in IMPORTS.items() if not module.startswith("stores.")]
    kinds = "stores.neo4j", "stores.file"
    assert [name for names in outside for name in names if name.startswith(kinds)] == []
