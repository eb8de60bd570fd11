from urllib.parse import parse_qs, urlsplit

import pytest
from neo4j import Result

from graphnlp.errors import InputError
from graphnlp.explore.browser import link_to, query_for
from graphnlp.explore.views import MOST_PHRASES


@pytest.fixture
def drawn(cypher):
    """The names of the nodes, and of the ends of the edges, that Browser would draw."""

    def draw(view):
        graph = cypher(query_for(view), result_transformer_=Result.graph)
        edges = {(edge.start_node["name"], edge.end_node["name"]) for edge in graph.relationships}
        return sorted(node["name"] for node in graph.nodes), edges

    return draw


def test_a_phrase_is_drawn_with_its_family_and_its_own_graphs_labels(small, in_neo4j, drawn):
    in_neo4j(small)
    nodes, edges = drawn(in_neo4j(small).view("knife happy"))
    assert nodes == ["bad", "happy", "knife", "knife happy"]
    assert edges == {("knife", "knife happy"), ("happy", "knife happy"), ("knife happy", "bad")}


def test_a_comment_shows_what_it_matches_and_no_more(small, stored):
    view = stored(small).view(text="Zygote! Knife happy, the worst")
    shown = [phrase.text for phrase in view.phrases]
    assert shown == ["knife", "happy", "knife happy", "the", "worst", "the worst"]
    assert [phrase.text for phrase in view.focus] == ["knife happy", "the worst"]
    assert view.left_out == 0


def test_large_views_agree_between_stores_and_fit_in_browser(trained, sample, in_neo4j, drawn):
    remote = in_neo4j(trained)
    for asked in {}, {"phrase": "the"}, {"text": ". ".join(sample["text"][:150])}:
        view = remote.view(**asked)
        assert view.sections == trained.view(**asked).sections
        assert drawn(view)[0] == sorted([*(p.text for p in view.phrases), *trained.labels])
        assert len(view.phrases) <= MOST_PHRASES
    assert view.left_out > 0


def test_the_strongest_phrases_lean_to_their_label_in_order(trained):
    sections = trained.view().sections
    for label, phrases in zip(trained.labels, sections.values(), strict=True):
        assert {phrase.leans for phrase in phrases} == {label}
        assert min(phrase.counts[label] for phrase in phrases) >= 3
        assert [p.lr for p in phrases] == sorted((p.lr for p in phrases), reverse=True)


@pytest.mark.parametrize(
    ("asked", "problem"),
    [
        ({"text": "zygote"}, "matches no phrase"),
        ({"text": ""}, "matches no phrase"),
        ({"phrase": ""}, "no words"),
        ({"phrase": "happy", "text": "happy"}, "not both"),
    ],
)
def test_a_view_of_nothing_is_refused(small, asked, problem):
    with pytest.raises(InputError, match=problem):
        small.view(**asked)


@pytest.mark.parametrize(
    ("address", "browser"),
    [
        ("bolt://db.example:7687", "http://db.example:7474/browser/"),
        ("neo4j+s://db.example", "https://db.example:7473/browser/"),
        ("bolt://[::1]:7687", "http://[::1]:7474/browser/"),
    ],
)
def test_a_link_names_another_server_and_its_database(small, address, browser, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "patients")
    link = link_to(small.view(), address)
    parameters = parse_qs(urlsplit(link).query)
    assert link.startswith(f"{browser}?")
    assert (parameters["dbms"], parameters["db"]) == ([address], ["patients"])
    assert not {"&", "#", "%"} & set(parameters["arg"][0])  # Browser would cut the query short
