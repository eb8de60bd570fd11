import random
import struct

import pytest

import graphnlp
from graphnlp.stores.file import FileStore
from tests.graphs import contents, differing
from tests.systems import is_private, posix_only


@pytest.fixture
def path(small, tmp_path):
    small.save(tmp_path / "small.graph")
    return tmp_path / "small.graph"


def test_a_saved_graph_opens_the_same(small, path):
    assert differing(graphnlp.open(path), small) == []


def test_only_its_owner_can_read_the_file_even_if_others_could_before(path):
    assert is_private(path)
    path.chmod(0o644)
    graphnlp.open(path).teach("This surgeon is knife happy", "complaint")
    assert is_private(path)


@posix_only
def test_a_link_to_a_graph_stays_a_link(path, tmp_path):
    link = tmp_path / "current.graph"
    link.symlink_to(path)
    graphnlp.open(link).teach("This surgeon is knife happy", "complaint")
    assert link.is_symlink()
    assert len(graphnlp.open(path).lessons) == 1


@pytest.mark.parametrize("kept", [0, 5, 8, 23, 24, 100, 5_000, -64, -1])
def test_a_truncated_file_is_refused_by_name(path, kept):
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(graphnlp.StoreError, match=r"small\.graph .*damaged"):
        graphnlp.open(path)


@pytest.mark.slow
def test_a_flipped_bit_is_refused_by_name_unless_it_is_in_padding(small, path, tmp_path):
    whole, expected, chance = path.read_bytes(), contents(small), random.Random(0)
    bits = [*range(24 * 8), *(chance.randrange(8 * len(whole)) for _ in range(300))]
    damaged, refusals = tmp_path / "damaged.graph", []
    for bit in bits:
        flipped = bytearray(whole)
        flipped[bit // 8] ^= 1 << bit % 8
        damaged.write_bytes(flipped)
        try:
            graph = graphnlp.open(damaged)
            graph.explain("The nurses were very kind")
            assert contents(graph) == expected
        except graphnlp.StoreError as error:
            refusals.append(str(error))
    assert len(refusals) > 0.95 * len(bits)
    assert all("damaged.graph" in refusal for refusal in refusals)


def test_a_graph_that_is_open_elsewhere_can_be_changed_and_removed(cli, graph_file, sample):
    elsewhere = graphnlp.open(graph_file)
    sample[:40].to_csv(graph_file.with_name("few.csv"), index=False)
    for command in [
        ("teach", "This surgeon is knife happy", "complaint"),
        ("forget", "This surgeon is knife happy"),
        ("train", "few.csv", "--replace"),
    ]:
        before = elsewhere.store.snapshot()
        assert cli(*command).code == 0
        assert elsewhere.store.snapshot() is not before
    assert cli("remove", "--yes").code == 0


def test_a_newer_format_is_refused_by_name(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:8] + struct.pack("<I", 3) + whole[12:])
    with pytest.raises(graphnlp.StoreError, match=r"small\.graph is in format 3.*Upgrade"):
        graphnlp.open(path)


def test_a_damaged_graph_can_be_replaced_or_removed(path, sample):
    path.write_bytes(path.read_bytes()[:-1])
    assert graphnlp.train(sample[:40], graph=path, replace=True).labels == ["complaint", "praise"]
    path.write_bytes(path.read_bytes()[:-1])
    FileStore(path).remove()
    assert not path.exists()


@pytest.mark.parametrize(
    "command",
    [
        ("train", "sample", "--replace", "--graph", "survey.csv"),
        ("copy", "small.graph", "survey.csv", "--replace"),
        ("export", "survey.csv", "--graph", "small.graph"),
        ("remove", "--yes", "--graph", "survey.csv"),
    ],
)
def test_a_file_that_is_not_a_graph_is_left_alone(cli, path, tmp_path, command):
    (tmp_path / "survey.csv").write_text("text,label\n")
    ran = cli(*command)
    assert ran.code == 1
    assert "survey.csv is not a graph file" in ran.err
    assert (tmp_path / "survey.csv").read_text() == "text,label\n"


def test_a_writer_deletes_the_partial_files_of_its_own_graph_only(path):
    own, other = (path.with_name(f".{path.name}{end}.abc.partial") for end in ("", ".old"))
    own.touch()
    other.touch()
    graphnlp.open(path).teach("This surgeon is knife happy", "complaint")
    assert (own.exists(), other.exists()) == (False, True)


def test_a_name_meant_for_neo4j_does_not_remove_the_default_file(cli, graph_file):
    assert cli("remove", "--name", "2025", "--yes").code == 1
    assert graph_file.exists()
