import ast
from graphlib import TopologicalSorter
from pathlib import Path

import graphnlp

PACKAGE = Path(graphnlp.__file__).parent


def test_imports_between_the_top_level_parts_run_one_way():
    order = TopologicalSorter()
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        nodes = ast.walk(ast.parse(path.read_bytes()))
        modules = [node.module.split(".") for node in nodes if isinstance(node, ast.ImportFrom)]
        order.add(part, *{m[1] for m in modules if m[0] == "graphnlp" and m[1:]} - {part})
    parts = list(order.static_order())  # which raises if there is a cycle
    assert parts.index("text") < parts.index("graph") < parts.index("api") < parts.index("cli")
