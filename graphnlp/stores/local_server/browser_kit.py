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

_SCRIPTS = '<script src="graphnlp/kit.js"></script><script src="graphnlp/start.js"></script>'


def view_query() -> str:
    """The one query that Browser runs from a link, with `$name` where its numbers go."""
    return (KIT / "view.cypher").read_text(encoding="utf-8").strip()


def saved_queries() -> dict[str, str]:
    paths = sorted((KIT / "saved").glob("*.cypher"))
    return {path.stem: path.read_text(encoding="utf-8").strip() for path in paths}


def install(browser: Path, *, uri: str, username: str) -> None:
    """Add the kit to a freshly unpacked Browser."""
    folder = browser / "graphnlp"
    folder.mkdir(exist_ok=True)
    for name in "start.js", "guide.html":
        shutil.copyfile(KIT / name, folder / name)
    furniture = {"style": _style(), "queries": saved_queries()}
    digest = hashlib.sha256(json.dumps(furniture).encode()).hexdigest()
    kit = {**furniture, "digest": digest, "view": view_query(), "uri": uri, "username": username}
    (folder / "kit.js").write_text(f"const kit = {json.dumps(kit)};\n")
    page = browser / "index.html"
    page.write_bytes(page.read_bytes().replace(b"<script", f"{_SCRIPTS}<script".encode(), 1))


def _style() -> dict[str, dict[str, str]]:
    """The stylesheet, which has a rule on each line, as Browser stores it."""
    lines = (KIT / "style.grass").read_text(encoding="utf-8").splitlines()
    return {line.split()[0]: dict(re.findall(r'([\w-]+): "?([^";]+)"?;', line)) for line in lines}
