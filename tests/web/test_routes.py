import json
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest
from scipy import sparse

import graphnlp

TEXT = "Kind nurses 😡 but the food wasn’t hot"
QUESTION = "What could we do better?"


def test_classify_answers_as_the_command_line_does(serve, placed, place, cli):
    client, where = serve(placed), ["--graph", place[0], "--name", place[1]]
    for text in TEXT, TEXT * 100, "", "zxq vrb":
        printed = cli("classify", text, "--context", QUESTION, "--json", *where).out
        answer = client.post("/classify", json={"text": text, "context": QUESTION})
        assert answer.json() == json.loads(printed)


def test_a_batch_has_a_verdict_for_every_text(client, trained):
    texts = ["Rude porter", "", "Lovely nurses. Cold food."]
    verdicts = client.post("/classify/batch", json={"texts": texts}).json()["verdicts"]
    assert [verdict["predicted"] for verdict in verdicts] == trained.predict(texts)
    assert verdicts[1]["probability"] is None
    sentences = client.post("/classify/batch", json={"texts": texts, "scope": "sentence"})
    assert [verdict["index"] for verdict in sentences.json()["verdicts"]] == [0, 1, 2, 2]
    assert client.post("/classify/batch", json={"texts": []}).json() == {"verdicts": []}


def test_explain_adds_training_comments(client):
    (example,) = client.post("/explain", json={"text": "rude", "examples": 1}).json()["examples"][
        "rude"
    ]
    assert "rude" in example["text"].lower()


def test_lessons_taught_in_parallel_are_all_kept(serve, placed):
    client, texts = serve(placed), [f"Lovely kind nurses in bay {n}" for n in range(12)]

    def teach_and_ask(text):
        client.post("/teach", json={"text": text, "label": "complaint"}).raise_for_status()
        return client.post("/classify", json={"text": text}).json()["predicted"]

    with ThreadPoolExecutor(len(texts)) as pool:
        assert set(pool.map(teach_and_ask, texts)) == {"complaint"}
    assert {lesson.text for lesson in placed.lessons} == set(texts)


def test_train_adds_rows_once_and_keeps_lessons(client, trained):
    client.post("/teach", json={"text": "Lovely nurses", "label": "complaint"})
    rows = [{"text": f"zorbly bay {n}", "label": "praise"} for n in range(3)] + [{"text": None}]
    added = client.post("/train", json={"rows": rows}).json()
    assert (added["used"], added["comments"]) == (3, trained.header.comments + 3)
    assert client.post("/train", json={"rows": rows}).json()["used"] == 0
    assert client.post("/classify", json={"text": "zorbly"}).json()["predicted"] == "praise"
    assert client.get("/graph").json()["lessons"] == 1


def test_train_does_not_take_a_missing_key_for_no_topic(serve, aspects):
    rows = [{"text": "Cold tea", "label": "complaint"}, {"text": "Hot tea", "topics": "Food"}]
    refusal = serve(aspects).post("/train", json={"rows": rows})
    assert refusal.is_client_error
    assert "same keys" in refusal.text


def test_topics_and_ratings_are_served_and_taught(serve, aspects):
    client, comment = serve(aspects), {"text": "The food was cold"}
    featured = {**comment, "features": {"ward": "Maternity"}}
    expected = aspects.explain(comment["text"], features=featured["features"]).to_dict()
    assert client.post("/classify", json=featured).json() == json.loads(json.dumps(expected))
    taught = client.post("/teach", json={**comment, "topics": ["staff"], "ratings": {"stars": 5}})
    assert [topic["topic"] for topic in taught.json()["topics"]] == ["Staff"]
    (row,) = client.post("/classify/batch", json={"texts": [comment["text"]]}).json()["verdicts"]
    assert (row["predicted_topics"], row["predicted_stars"]) == ("Staff", 5)


def test_phrases_subgraphs_matrices_and_similarity(serve, placed, trained):
    client, body = serve(placed), {"text": "the food was cold"}
    phrases = client.post("/features", json=body).json()["phrases"]
    assert "food was" in [match["phrase"] for match in phrases]
    family = client.post("/family", json={"phrase": "food was"}).json()
    assert [parent["text"] for parent in family["parents"]] == ["food", "was"]
    linked = nx.node_link_graph(client.post("/subgraph", json=body).json(), edges="edges")
    marked_up = nx.parse_graphml(client.post("/subgraph?format=graphml", json=body).text)
    assert dict(linked.nodes(data=True)) == dict(marked_up.nodes(data=True))
    parts = client.post("/features/matrix", json={"texts": [body["text"]]}).json()
    rows = sparse.csr_array((parts["data"], parts["indices"], parts["indptr"]), (*parts["shape"],))
    expected = trained.feature_matrix([body["text"]])
    assert (parts["columns"], (rows != expected.matrix).nnz) == (expected.columns, 0)
    similarity = client.get("/similar/matrix").json()["praise"]["complaint"]
    assert client.get("/similar?label=praise").json() == {"complaint": similarity}


@pytest.mark.parametrize(
    ("path", "body", "remedy"),
    [
        ("/classify", {"text": ["zorblatt77"]}, "text: Input should be a valid string"),
        ("/classify", {"context": "zorblatt77"}, "text: Field required"),
        ("/classify", {"text": "food", "zorblatt77": "praise"}, "unknown field"),
        ("/classify", {"text": "zorblatt77" * 10_001}, "at most 100000"),
        ("/classify", {"text": "zorblatt77", "method": "llm"}, "not served"),
        ("/classify", {"text": "zorblatt77", "keywords": "words.csv"}, "unknown field"),
        ("/classify/batch", {"texts": ["zorblatt77"], "context": []}, "one for each"),
        ("/teach", {"text": "praise", "label": "zorblatt77"}, "It has: complaint, praise"),
        ("/train", {"rows": [{"zorblatt77": []}]}, "rows: "),
        ("/train", {"rows": [{}]}, "rows: "),
        ("/train", {"rows": [{"zorblatt77": "praise"}]}, "under the key 'text'"),
        ("/family", {"phrase": "zorblatt77"}, "not in the graph"),
    ],
)
def test_bad_requests_get_a_remedy_and_no_echo(client, path, body, remedy):
    answer = client.post(path, json=body)
    assert answer.status_code == 422
    assert remedy in answer.json()["detail"]
    assert "zorblatt77" not in answer.text


@pytest.mark.parametrize("kind", ["application/json", "text/plain"])
def test_what_is_not_json_is_refused(client, kind):
    answer = client.post("/classify", content='{"text": zorb', headers={"content-type": kind})
    assert answer.json() == {"detail": "Send valid JSON, with Content-Type: application/json."}


def test_a_missing_graph_is_unhealthy(client, graph_file):
    assert client.get("/health").json() == {"status": "ok"}
    graph_file.unlink()
    for answer in client.get("/health"), client.post("/classify", json={"text": "food"}):
        assert answer.status_code == 503
        assert "no graph" in answer.json()["detail"]


def test_an_exported_graph_explains_but_cannot_train(serve, trained, tmp_path):
    trained.export(tmp_path / "shared.graph")
    client = serve(graphnlp.open(tmp_path / "shared.graph"))
    assert client.post("/explain", json={"text": "rude staff"}).json()["examples"] == {}
    assert client.post("/train", json={"rows": [{"text": "a", "label": "b"}]}).status_code == 409


def test_no_example_in_the_docs_changes_the_graph(client, graph_file):
    spec, before = client.get("/openapi.json").json(), graph_file.read_bytes()
    for path, route in spec["paths"].items():
        if "post" in route:
            body = route["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
            for example in spec["components"]["schemas"][body.split("/")[-1]].get("examples", []):
                answer = client.post(path, json=example)
                assert answer.status_code == (422 if path in ("/teach", "/train") else 200), path
    assert graph_file.read_bytes() == before
