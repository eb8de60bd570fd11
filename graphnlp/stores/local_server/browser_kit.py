"""Fitting Browser with the stylesheet, guide and saved queries of cypher/browser.

Anyone on this machine can read what is written here, so none of it is secret.
"""

import hashlib
import json
import re
import shutil
from pathlib import Path

from graphnlp._plumbing.resources import CYPHER

KIT = CYPHER / "browser"

_ADDITIONS = (
    '<link rel="stylesheet" href="graphnlp/fit.css"><script src="graphnlp/kit.js"></script>'
    '<script src="graphnlp/hooks.js"></script><script src="graphnlp/start.js"></script>'
)
HOOKS = {
    "maxNeighbours-t.length,": "own=graphnlp.expansion(this.graph,e,t),",
    "(this.graph,e,t),r=": "own?own:",
    "relationships:t,allNeighboursCount:r})=>{": "graphnlp.counted(this,r),",
    "t.addExpandedNodes(e,r.mapNodes(o)),": "graphnlp.expanded(n),",
    "this.forNode=(e={})=>{": "graphnlp.colour(this,e);",
    "t.FORCE_CENTER_X=.03,t.FORCE_CENTER_Y=": "graphnlp.flattening??",
    "frameBodyHeight:": "graphnlp.frameHeight??",
}
"""Places in the code of the locked release of Browser, and the call to hooks.js put after each."""


def view_query() -> str:
    """The one query that Browser runs from a link, with `$name` where its numbers go."""
    return (KIT / "view.cypher").read_text(encoding="utf-8").strip()


def saved_queries() -> dict[str, str]:
    paths = sorted((KIT / "saved").glob("*.cypher"))
    queries = {path.stem: path.read_text(encoding="utf-8").strip() for path in paths}
    longest = (CYPHER / "longest_paths.cypher").read_text(encoding="utf-8").strip()
    longest = re.sub(r"// In Browser, first run.*\n", "", longest).replace("$graph", '"default"')
    return queries | {"longest_paths": longest.replace("$text", '"The nurses were very kind"')}


def install(browser: Path, *, uri: str, username: str) -> None:
    """Add the kit to a freshly unpacked Browser."""
    folder = browser / "graphnlp"
    folder.mkdir(exist_ok=True)
    for name in "start.js", "hooks.js", "fit.css", "guide.html":
        shutil.copyfile(KIT / name, folder / name)
    furniture = {"style": _style(), "queries": saved_queries()}
    digest = hashlib.sha256(json.dumps(furniture).encode()).hexdigest()
    kit = {
        **furniture,
        "digest": digest,
        "view": view_query(),
        "expand": (KIT / "expand.cypher").read_text(encoding="utf-8"),
        "uri": uri,
        "username": username,
    }
    (folder / "kit.js").write_text(f"const kit = {json.dumps(kit)};\n")
    (program,) = browser.glob("app-*.js")
    code = program.read_bytes()
    for place, call in HOOKS.items():
        code = code.replace(place.encode(), f"{place}{call}".encode(), 1)
    program.write_bytes(code)
    page = browser / "index.html"
    page.write_bytes(page.read_bytes().replace(b"<script", f"{_ADDITIONS}<script".encode(), 1))


def _style() -> dict[str, dict[str, str]]:
    """The stylesheet, which has a rule on each line, as Browser stores it."""
    lines = (KIT / "style.grass").read_text(encoding="utf-8").splitlines()
    return {line.split()[0]: dict(re.findall(r'([\w-]+): "?([^";]+)"?;', line)) for line in lines}
