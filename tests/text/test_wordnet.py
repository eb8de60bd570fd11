import os

import nltk
import pandas as pd
import pytest

import graphnlp
from graphnlp.text import wordnet


@pytest.fixture
def real_wordnet():
    try:
        wordnet._wordnet()
    except graphnlp.GraphNLPError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


@pytest.mark.usefixtures("real_wordnet")
def test_lemmas_are_dictionary_forms(read):
    text = "children running worse nurses zxq"
    assert read(text, roots_of=True, roots="lemma") == "child run bad nurse zxq"


@pytest.mark.usefixtures("real_wordnet")
def test_a_word_is_read_as_its_commonest_synonym_but_negators_and_numbers_stay(read):
    assert read("physician infirmary", wordnet=True) == "doctor hospital"
    unchanged = "never hardly scarcely 9 12 dozen"
    assert read(unchanged, wordnet=True) == unchanged


@pytest.mark.usefixtures("real_wordnet")
def test_a_graph_understands_a_synonym_that_it_never_saw():
    rows = [("doctors", "praise"), ("parking", "complaint"), ("physicial", "complaint")] * 5
    frame = pd.DataFrame(rows, columns=["text", "label"])
    graph = graphnlp.train(frame, wordnet=True, roots="lemma")
    verdict = graph.explain("Physician")
    assert verdict.predicted == "praise"
    assert verdict.evidence[0].substitutions == {"Physician": "doctor"}
    assert graph.clean("Physician")[-2:] == ("physician", "doctor")


@pytest.mark.parametrize("options", [("--wordnet",), ("--roots", "lemma")])
def test_without_its_data_the_error_says_how_to_get_it(cli, monkeypatch, tmp_path, options):
    unloaded = nltk.corpus.LazyCorpusLoader("wordnet", nltk.corpus.WordNetCorpusReader, None)
    monkeypatch.setattr(nltk.corpus, "wordnet", unloaded)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(wordnet, "_wordnet", wordnet._wordnet.__wrapped__)
    wordnet.lemma.cache_clear()
    wordnet.commonest_synonym.cache_clear()
    code, _, err = cli("train", "sample", *options)
    assert (code, err.count("\n")) == (1, 1)
    assert "python -m nltk.downloader wordnet" in err
    assert not (tmp_path / "phrases.graph").exists()
