"""Subgraphs and feature matrices as files."""

import io
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

import networkx as nx
import numpy as np
from scipy import sparse

from graphnlp.api import Graph, policy_for
from graphnlp.atomic import replacing
from graphnlp.errors import InputError
from graphnlp.extracting.matrix import FeatureMatrix
from graphnlp.files import Request
from graphnlp.tables.reading import Source


def write_graphml(network: nx.MultiDiGraph, path: str | os.PathLike[str]) -> None:
    with _writing(path) as file:
        nx.write_graphml(network, file, named_key_ids=True)


def write_matrix(features: FeatureMatrix, path: str | os.PathLike[str]) -> None:
    """A file that `scipy.sparse.load_npz` reads, with the phrases in one more array, `columns`."""
    packed = io.BytesIO()
    sparse.save_npz(packed, features.matrix)
    with ZipFile(packed, "a", ZIP_DEFLATED) as archive, archive.open("columns.npy", "w") as entry:
        np.save(entry, np.array(features.columns, str))
    with _writing(path) as file:
        file.write(packed.getbuffer())


def comments_of(
    graph: Graph, source: Source, *, text: Sequence[str] = (), sheet: str | None = None
) -> list[str]:
    """One comment for each row of a table."""
    found: list[str] = []
    for _, columns in Request(graph, source, policy_for(), tuple(text), sheet=sheet).batches():
        inputs, *others = columns.values()
        if others:
            raise InputError("A feature matrix has one comment a row: give one --text.")
        found.extend(inputs.texts)
    return found


@contextmanager
def _writing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    try:
        with replacing(Path(path).expanduser()) as file:
            yield file
    except OSError as error:
        raise InputError(f"Cannot write {path} ({error.strerror}): check its folder.") from error
