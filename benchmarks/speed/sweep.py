"""The main commands and routes, on a small export and a large one.

An export is ratemds reviews with their dates and specialties. Its graph is the starter, adapted.
"""

import http.client
import json
import re
import shlex
import shutil
import sys
from contextlib import chdir, closing
from functools import partial

from benchmarks.corpora import load
from benchmarks.serving import TOKEN, serving
from benchmarks.speed.whole_process import GRAPHNLP, run
from benchmarks.speed.workshop import medians, seconds

SIZES = 500, 30_000
COMMENT = "The doctor was kind, but we waited two hours and nobody told us why"
COMMANDS = f"""
train export.csv --base starter --replace
train labelled.csv --graph labelled.graph --replace
train more.csv --add
classify --input export.csv --output out.csv
classify --input export.csv --output out.xlsx
classify --input export.xlsx --output out.csv
classify --input export.csv --output out.csv --scope sentence
classify --input export.csv --output out.csv --doubtful 50
classify --input more.csv --json
report export.csv --by specialty --output report.html
report export.csv --by specialty --output report.html --comments
check export.csv --output sample.csv
evaluate labelled.csv --graph labelled.graph
clean --input export.csv --output out.csv
features --input export.csv --output out.npz
aspects export.csv --aspect staff --output keywords.csv --replace
topics discover
topics add Waiting --words "wait, late"
topics rename Waiting Delays
topics remove Delays
teach --input corrections.csv
teach "{COMMENT}" complaint
teach --undo
classify "{COMMENT}"
explain "{COMMENT}"
explore "rude"
explore
similar --graph labelled.graph
info
copy phrases.graph copied.graph --replace
export shared.graph
forget "{COMMENT}"
upgrade
""".strip().splitlines()
_KEY = re.compile(r"/months/[^/]+")
PANDAS = "import pandas; pandas.read_csv('export.csv').to_csv('out.csv')"


def commands(workshop):
    """Each as a multiple of the time that pandas takes to read the export and write it again."""
    for size in SIZES:
        with chdir(_exports(workshop, size)[0]):
            (peer,) = medians(lambda: run(sys.executable, "-c", PANDAS)[0])
            for command in COMMANDS:
                taken, _ = run(GRAPHNLP, *shlex.split(command))
                yield f"{size:,} rows: {taken:.2f} s, {taken / peer:.1f}x pandas: {command}"


def routes(workshop):
    """Those that take one comment, as a multiple of the time of /health."""
    for size in SIZES:
        folder, rows = _exports(workshop, size)
        graph, texts = folder / "served.graph", rows["text"].tolist()[:10_000]
        run(GRAPHNLP, "train", folder / "export.csv", "--base", "starter", "--graph", graph)
        with serving(str(graph), None) as port, closing(_Client(port)) as client:
            (bare,) = medians(partial(client.timed, "GET", "/health"), runs=50)
            for route, body in _about_one_comment():
                method = "POST" if body else "GET"
                (taken,) = medians(partial(client.timed, method, route, body), runs=9)
                yield f"{size:,} rows: {taken * 1e3:.1f} ms, {taken / bare:.0f}x /health: {route}"
            for route, body in _about_many(client, folder / "export.csv", texts):
                taken, name = client.timed("POST", route, body), _KEY.sub("/months/KEY", route)
                yield f"{size:,} rows: {taken:.2f} s: {name}"


def _about_one_comment():
    for route in "/classify", "/explain", "/features", "/subgraph":
        yield route, {"text": COMMENT}
    yield "/family", {"phrase": "rude"}
    yield "/questions", {"questions": ["What was good?"]}
    yield "/graph", None
    yield "/teach", {"text": COMMENT, "label": "complaint"}


def _about_many(client, export, texts):
    yield "/classify/batch", {"texts": texts}
    yield "/features/matrix", {"texts": texts}
    yield "/months?name=export.csv", export.read_bytes()
    month = json.loads(client.answer)
    page = f"/months/{month['key']}"
    yield f"{page}/classify", {"roles": month["roles"]}
    yield f"{page}/find", {"words": "wait"}
    yield f"{page}/read", {"comments": list(range(50))}
    yield f"{page}/correct", {"comment": 0, "label": "complaint"}
    yield f"{page}/find", {"changed": True}
    yield f"{page}/undo", {}
    yield f"{page}/sample", {}
    yield f"{page}/workbook", {}
    yield f"{page}/report", {"kind": "html", "title": "Sweep"}
    yield "/train", {"rows": [{"text": COMMENT}]}


class _Client(http.client.HTTPConnection):
    def __init__(self, port):
        super().__init__("127.0.0.1", port)

    def timed(self, method, route, body=None):
        is_file = isinstance(body, bytes)
        content = body if is_file or body is None else json.dumps(body).encode()
        kind = "application/octet-stream" if is_file else "application/json"
        headers = {"Content-Type": kind, "Authorization": f"Bearer {TOKEN}"}

        def ask():
            self.request(method, route, content, headers)
            response = self.getresponse()
            self.answer = response.read()
            if response.status != 200:
                raise SystemExit(f"{route}: {self.answer.decode()}")

        return seconds(ask)


def _exports(workshop, size):
    """A new folder of files, and the rows that they are made from."""
    folder = workshop.folder / f"sweep-{size}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    split = load(workshop.corpora, "ratemds")
    rows, others = split.train.sample(size, random_state=0), split.test[: size // 10]
    export = rows[["text", "date", "specialty"]]
    export.to_csv(folder / "export.csv", index=False)
    export.to_excel(folder / "export.xlsx", index=False)
    rows[["text", "label"]].to_csv(folder / "labelled.csv", index=False)
    others[["text"]].shift(fill_value=COMMENT).to_csv(folder / "more.csv", index=False)
    others[["text", "label"]].to_csv(folder / "corrections.csv", index=False)
    return folder, rows
