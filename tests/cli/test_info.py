import json


def test_info_describes_the_graph_and_its_lessons(cli, graph_file, sample):
    cli("teach", "Bonny scones", "praise")
    out, facts = cli("info").out, json.loads(cli("info", "--json").out)
    assert facts["labels"] == sample.label.value_counts().to_dict()
    assert facts["phrases"] == sum(facts["phrases_by_length"])
    for part in f"{len(sample)} comments", "What was good?", "english", 'praise: "Bonny scones"':
        assert part in out


def test_the_environment_can_name_the_graph(cli, graph_file, monkeypatch):
    monkeypatch.setenv("GRAPHNLP_GRAPH", str(graph_file.rename(graph_file.with_name("other"))))
    assert cli("info").code == 0
