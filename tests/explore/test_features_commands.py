import json

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

pytestmark = pytest.mark.usefixtures("graph_file")


def test_features_lists_phrases(cli):
    assert cli("features", "cold food, cold").out.startswith('  2  "cold" (')
    first, *_ = json.loads(cli("features", "cold food, cold", "--json").out)["phrases"]
    assert (first["phrase"], first["spans"]) == ("cold", [[0, 4], [11, 15]])


def test_features_saves_a_subgraph(cli):
    assert cli("features", "cold food", "--output", "one.graphml").code == 0
    assert nx.read_graphml("one.graphml").nodes["phrase:cold"]["frequency"] == 1


def test_features_saves_a_row_for_every_row(cli, tmp_path, trained):
    (tmp_path / "in.csv").write_text("id,text\n1,cold food\n2,\n3,kind nurses\n")
    assert cli("features", "--input", "in.csv", "--output", "out.npz").code == 0
    expected = trained.feature_matrix(["cold food", "", "kind nurses"])
    assert (sparse.load_npz("out.npz") != expected.matrix).nnz == 0
    with np.load("out.npz") as saved:
        assert saved["columns"].tolist() == expected.columns


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ([], "Give a comment"),
        (["--input", "in.csv"], ".npz"),
        (["food", "--output", "phrases.graph"], ".graphml"),
        (["food", "--output", "absent/one.graphml"], "its folder exists"),
    ],
)
def test_features_names_the_remedy(cli, arguments, remedy):
    ran = cli("features", *arguments)
    assert ran.code == 1
    assert remedy in ran.err


def test_similar_prints_a_ranking_or_the_matrix(cli):
    matrix = json.loads(cli("similar", "--json").out)
    value = f"{matrix['praise']['complaint']:.3f}"
    assert cli("similar", "praise").out == f"{value}  complaint\n"
    assert cli("similar").out.splitlines()[1].split() == ["complaint", "1.000", value]
