import ast
from graphlib import TopologicalSorter
from pathlib import Path

import graphnlp

PACKAGE = Path(graphnlp.__file__).parent


def import_order(depth):
    """The modules, named to this depth, each after those that it imports. A cycle raises."""
    order = TopologicalSorter()
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = ".".join(path.relative_to(PACKAGE).with_suffix("").parts[:depth])
        nodes = ast.walk(ast.parse(path.read_bytes()))
        names = [
            [*node.module.split("."), alias.name]
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.module.startswith("graphnlp")
            for alias in node.names
        ]
        imported = {".".join(name[1:end][:depth]) for name in names for end in (-1, None)}
        order.add(own, *imported - {own})
    return list(order.static_order())


def test_imports_between_the_top_level_parts_run_one_way():
    parts = import_order(depth=1)
    assert parts.index("text") < parts.index("graph") < parts.index("api") < parts.index("cli")


def test_no_two_modules_import_each_other_even_for_annotations():
    modules = import_order(depth=None)
    assert modules.index("graph.snapshot") < modules.index("graph.phrase_graph")
