from graphnlp.stores.neo4j.captions import counts_in_words, leaning_labels
from tests.graphs import query, saved


def test_every_label_has_a_name_of_its_own_in_the_legend():
    assert leaning_labels(["complaint", "very poor", "Very-Poor", "👍", "a`b"]) == [
        *("LeansToComplaint", "LeansToVeryPoor", "LeansToVeryPoor_3", "LeansTo_4", "LeansToAB"),
        "Neutral",
    ]


def test_counts_are_named_and_the_rarest_of_many_are_pooled():
    assert counts_in_words((1, 0, 3, 2), list("abc")) == "3 c, 2 unlabelled, 1 a"
    assert counts_in_words((1, 2, 3, 4, 5, 6, 7, 0), list("abcdefg")).endswith("3 c, 3 other")


def test_a_lesson_shows_on_its_phrases_until_it_is_taken_back(small, remote):
    def noted():
        taught = "MATCH (p:Pattern:Taught) WHERE $first < p.graphnlp_id < $stop "
        ids = graph.store.snapshot().version.ids
        return dict(map(tuple, query(remote[0], f"{taught} RETURN p.name, p.lessons", **ids)))

    graph = saved(small, remote)
    graph.teach("So much for the staff", "complaint", phrase="the staff")
    first = {"the staff": ['"the staff" means complaint']}
    assert noted() == first
    graph.teach("Zygote staff again", "praise", phrase="Zygote staff")
    assert noted() == first | {"staff": ['"Zygote staff" means praise']}
    graph.undo()
    assert noted() == first
    graph = saved(graph, remote)
    assert noted() == first
