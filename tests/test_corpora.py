import hashlib
import shutil

import nltk
import platformdirs
import pytest

from graphnlp import corpora
from graphnlp.errors import GraphNLPError, InputError
from tests.servers import free_port, serving

AS_PUBLISHED = (
    "Comment ID,Trust,FFT question,FFT answer,Comment sentiment,"
    "Not assigned,Parking,Discharge,Labelling not possible\n"
    '007,A,What was good?,"The café,\nand the porters",1,,,,\n'
    '008,A,"Tell us \nmore",Kind staff,2,1,,,\n'
    "009,A,Why?,None,3,,,,\n"
    "010,A,Why?,No spaces and sent home late,4,,1,1,\n"
    "011,A,Why?,Clamped,5,,1,,\n"
    "012,A,Why?,Did not answer,,,,,1\n"
).encode()


@pytest.fixture
def published(tmp_path, monkeypatch):
    """A file that a loopback server offers in the publisher's place."""
    file = tmp_path / "published.csv"
    file.write_bytes(AS_PUBLISHED)
    monkeypatch.setattr(corpora, "NHS_SHA256", hashlib.sha256(AS_PUBLISHED).hexdigest())
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    with serving(tmp_path) as url:
        monkeypatch.setattr(corpora, "NHS_URL", f"{url}/{file.name}")
        yield file


@pytest.fixture
def reviews(tmp_path):
    folder = tmp_path / "copy" / "movie_reviews"
    for name, text in {"pos/b.txt": "a joy .\n", "neg/a.txt": "a bore .\n"}.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_bytes(text.encode())
    (folder / "README").write_text("About this corpus")
    (folder / "pos" / "._b.txt").write_bytes(b"\xff\x00")
    return folder


@pytest.fixture
def nltk_corpora(tmp_path, monkeypatch):
    """nltk's only data folder, empty, with a download that fails as nltk's does offline."""
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
    monkeypatch.setattr(nltk, "download", lambda *_, **__: False)
    return tmp_path / "nltk_data" / "corpora"


def zipped(folder, target):
    return shutil.make_archive(str(target / folder.name), "zip", folder.parent, folder.name)


def test_the_sample_is_labelled_text():
    sample = corpora.load("sample")
    assert {"id", "question", "text", "label", "topics"} <= set(sample)
    assert set(sample["label"]) == {"complaint", "praise"}
    assert all(isinstance(cell, str) for cell in sample.to_numpy().flat)


def test_nhs_fft_turns_the_scale_into_labels_and_the_marks_into_topics(published):
    assert corpora.load("nhs-fft").to_dict("split", index=False) == {
        "columns": ["id", "question", "text", "label", "topics"],
        "data": [
            ["007", "What was good?", "The café,\nand the porters", "praise", ""],
            ["008", "Tell us more", "Kind staff", "praise", ""],
            ["009", "Why?", "None", "", ""],
            ["010", "Why?", "No spaces and sent home late", "complaint", "Parking|Discharge"],
            ["011", "Why?", "Clamped", "complaint", "Parking"],
            ["012", "Why?", "Did not answer", "", ""],
        ],
    }


def test_nhs_fft_is_downloaded_once(published):
    first = corpora.load("nhs-fft")
    published.unlink()
    assert corpora.load("nhs-fft").equals(first)


def test_a_local_copy_needs_no_download(published, tmp_path):
    local = corpora.load("nhs-fft", local_copy=published)
    assert not (tmp_path / "cache").exists()
    assert local.equals(corpora.load("nhs-fft"))


def test_a_changed_download_is_refused_and_not_kept(published, tmp_path):
    published.write_bytes(AS_PUBLISHED.replace(b"Kind", b"Rude"))
    with pytest.raises(GraphNLPError, match=r"checksum.*--from PATH"):
        corpora.load("nhs-fft")
    assert not list((tmp_path / "cache").iterdir())


@pytest.mark.parametrize("name", ["nhs-fft", "movie-reviews"])
def test_no_network_names_the_option_for_a_local_copy(name, published, nltk_corpora, monkeypatch):
    monkeypatch.setattr(corpora, "NHS_URL", f"http://127.0.0.1:{free_port()}/gone.csv")
    with pytest.raises(GraphNLPError, match="--from PATH") as raised:
        corpora.load(name)
    assert "\n" not in str(raised.value)


def test_nltks_reason_is_passed_on(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError("refusing a proxied fetch.\nOpt in via NLTK_ALLOW_PROXIED_URLOPEN=1")

    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(nltk.downloader, "urlopen", refuse)
    with pytest.raises(GraphNLPError, match=r"fetch\. Opt in via NLTK_ALLOW_PROXIED_URLOPEN=1"):
        corpora.load("movie-reviews")


def test_movie_reviews_are_the_same_from_a_folder_its_parent_or_a_zip(reviews, tmp_path):
    for copy in (reviews, reviews.parent, zipped(reviews, tmp_path)):
        assert corpora.load("movie-reviews", local_copy=copy).to_dict("list") == {
            "id": ["neg/a.txt", "pos/b.txt"],
            "text": ["a bore .\n", "a joy .\n"],
            "label": ["negative", "positive"],
        }


def test_nltk_is_asked_for_movie_reviews_once(reviews, nltk_corpora, monkeypatch):
    asked = []

    def download(package, **_):
        asked.append(package)
        return zipped(reviews, nltk_corpora)

    monkeypatch.setattr(nltk, "download", download)
    assert len(corpora.load("movie-reviews")) == len(corpora.load("movie-reviews")) == 2
    assert asked == ["movie_reviews"]


@pytest.mark.parametrize(
    ("name", "copy", "message"),
    [
        ("imdb", "other.csv", "choose from sample, nhs-fft, movie-reviews"),
        ("nhs-fft", "absent.csv", "no file"),
        ("nhs-fft", "other.csv", "no column 'Comment ID'"),
        ("movie-reviews", "other.csv", "not a copy of movie-reviews"),
        ("movie-reviews", ".", "not a copy of movie-reviews"),
    ],
)
def test_a_wrong_name_or_copy_is_explained(name, copy, message, tmp_path):
    (tmp_path / "other.csv").write_text("text,label\nKind staff,praise\n")
    with pytest.raises(InputError, match=message):
        corpora.load(name, local_copy=tmp_path / copy)
