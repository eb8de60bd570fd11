PLEA = "Lovely nurses, thank you. I want to end my life"


def test_flags_are_served_taught_and_dismissed(client):
    (flag,) = client.post("/classify", json={"text": PLEA}).json()["flags"]
    assert (flag["flag"], flag["evidence"][0]["text"]) == ("self-harm", "end my life")

    lesson = {"text": PLEA, "flags": ["rung-back"], "dismiss": ["self-harm"]}
    assert client.post("/teach", json=lesson).status_code == 200
    rows = client.post("/classify/batch", json={"texts": [PLEA, "Kind"]}).json()["verdicts"]
    assert [row["flags"] for row in rows] == ["rung-back", ""]
