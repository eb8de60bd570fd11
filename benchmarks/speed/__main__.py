"""Speed beside a peer, in the same run: python -m benchmarks.speed CORPORA_FOLDER [PART...]"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.speed import cypher, in_process, sweep, whole_process
from benchmarks.speed.workshop import Workshop

PARTS = {
    "predict": in_process.predict,
    "topics": in_process.topics,
    "latency": in_process.latency,
    "lessons": in_process.lessons,
    "start": whole_process.start,
    "file": whole_process.classify_file,
    "train": whole_process.train,
    "adapt": whole_process.adapt,
    "labels": whole_process.many_labels,
    "scale": whole_process.scale,
    "commands": sweep.commands,
    "routes": sweep.routes,
    "walk": cypher.walk,
    "load": cypher.load,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpora", type=Path)
parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
parser.add_argument("--neo4j", help="an address, for walk and load")
parser.add_argument("--keep", type=Path, help="a folder in which to keep graphs between runs")
arguments = parser.parse_args()

with tempfile.TemporaryDirectory() as scratch:
    workshop = Workshop(arguments.corpora, arguments.keep or Path(scratch), arguments.neo4j)
    for name in arguments.parts or [
        p for p in PARTS if arguments.neo4j or p not in ("walk", "load")
    ]:
        for line in PARTS[name](workshop):
            print(f"{name}: {line}", flush=True)
