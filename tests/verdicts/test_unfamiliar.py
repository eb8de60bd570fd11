import pandas as pd
import pytest

import graphnlp

SUBJECTS = "The screenplay", "This sequel", "The villain", "Its soundtrack", "The cinematography"
REMARKS = [
    "borrows every cliché of the horror genre",
    "turns a spy thriller into a slapstick comedy",
    "is a dazzling homage to Hollywood musicals",
    "buries the heroine under explosions and aliens",
    "satirises a mythical galactic empire",
]
FILMS = pd.DataFrame({"text": [f"{a} {b}." for a in SUBJECTS for b in REMARKS]})


def warns(graph, rows, tmp_path):
    notes = graph.classify_file(rows, tmp_path / "out.csv").notes
    return any("unlike" in note for note in notes)


def test_film_reviews_are_unlike_patients_comments_in_any_store(trained, sample, place, tmp_path):
    for base in None, trained:
        graph = graphnlp.train(sample[::2], base=base, graph=place[0], name=place[1], replace=True)
        assert warns(graph, FILMS, tmp_path)
        assert not warns(graph, sample[1::2], tmp_path)


@pytest.mark.slow
def test_the_starter_knows_patients_comments(sample, tmp_path):
    assert warns(graphnlp.open("starter"), FILMS, tmp_path)
    assert not warns(graphnlp.open("starter"), sample, tmp_path)


def test_a_few_odd_comments_or_copies_of_one_prove_nothing(trained, tmp_path):
    assert not warns(trained, pd.concat([FILMS[:3]] * 50), tmp_path)
    assert not warns(trained, FILMS[:0], tmp_path)


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_the_command_says_so_beside_its_output(cli, graph_file, form):
    FILMS.to_csv("films.csv")
    ran = cli("classify", "--input", "films.csv", *form)
    assert (ran.code, ran.err.count("unlike the graph's own")) == (0, 1)
