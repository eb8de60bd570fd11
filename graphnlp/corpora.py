"""Corpora that can be trained on by name. Only the sample is shipped; the rest are fetched."""

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING

from graphnlp._plumbing.output import output_file
from graphnlp._plumbing.resources import DATA
from graphnlp.errors import GraphNLPError, InputError
from graphnlp.tables.columns import Columns

if TYPE_CHECKING:
    import pandas as pd

NHS_URL = (
    "https://raw.githubusercontent.com/The-Strategy-Unit/pxtextmining/"
    "ba6c0a2f10ca9bb3b964b72afe6047b463095c75/datasets/v6framework_230831.csv"
)
NHS_SHA256 = "6c90cc740f2c486a17ef89be852f13f8ca434da4e2a06254a43288de7dc39567"
NHS_COLUMNS = {
    "Comment ID": "id",
    "FFT question": "question",
    "FFT answer": "text",
    "Comment sentiment": "label",
}
# The publisher's scale runs from very positive to very negative; 3 is neutral or mixed.
NHS_LABELS = {"1": "praise", "2": "praise", "4": "complaint", "5": "complaint"}
NHS_NOT_TOPICS = ["Not assigned", "Labelling not possible"]
MOVIE_LABELS = {"neg": "negative", "pos": "positive"}


def load(name: str, *, local_copy: Path | None = None) -> "pd.DataFrame":
    """A corpus as text columns: `id`, `text`, `label` and, if it has them, `question`, `topics`.

    `local_copy` is the publisher's file, read in place of a download.
    """
    if name not in _LOADERS:
        raise InputError(f"There is no corpus called '{name}': choose from {', '.join(NAMES)}.")
    if local_copy is not None:
        local_copy = Path(local_copy).expanduser()
        if not local_copy.exists():
            raise InputError(f"There is no file {local_copy}: check its name and folder.")
    return _LOADERS[name](local_copy)


def with_named_corpora(
    sources: Sequence[str], columns: Columns, *, local_copy: Path | None = None
) -> tuple[list["str | pd.DataFrame"], Columns]:
    """Load the sources that name a corpus and no file. Such a corpus brings its question column."""
    named = {name for name in sources if name in NAMES and not Path(name).exists()}
    if local_copy and not named:
        raise InputError(f"--from goes with one of these corpora: {', '.join(NAMES)}.")
    frames = {name: load(name, local_copy=local_copy) for name in named}
    if named == set(sources) and all("question" in frame for frame in frames.values()):
        columns = replace(columns, context=columns.context or "question")
    return [frames.get(source, source) for source in sources], columns


def _sample(local_copy: Path | None) -> "pd.DataFrame":
    return _read_cells(local_copy or DATA / "sample.csv")


def _nhs_fft(local_copy: Path | None) -> "pd.DataFrame":
    path = local_copy or _fetch_nhs_fft()
    cells = _read_cells(path)
    if missing := [heading for heading in NHS_COLUMNS if heading not in cells]:
        raise InputError(
            f"{path} has no column '{missing[0]}': give --from a copy of {NHS_URL}, "
            "or train on this file by its path."
        )
    frame = cells[list(NHS_COLUMNS)].rename(columns=NHS_COLUMNS)
    frame["label"] = frame["label"].map(lambda score: NHS_LABELS.get(score, ""))
    frame["question"] = frame["question"].map(lambda question: " ".join(question.split()))
    # Each column after the sentiment is a topic, marked with a 1.
    first_topic = list(cells).index("Comment sentiment") + 1
    marks = cells.iloc[:, first_topic:].drop(columns=NHS_NOT_TOPICS, errors="ignore")
    frame["topics"] = ["|".join(marks.columns[row]) for row in (marks == "1").to_numpy()]
    return frame


def _movie_reviews(local_copy: Path | None) -> "pd.DataFrame":
    import pandas as pd

    path = local_copy or _fetch_movie_reviews()
    try:
        rows = _reviews_in(path if path.is_dir() else zipfile.Path(io.BytesIO(path.read_bytes())))
    except (OSError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{path} is not a copy of movie-reviews: give --from NLTK's movie_reviews.zip, "
            "or a folder that holds its neg and pos folders."
        ) from error
    return pd.DataFrame(sorted(rows), columns=["id", "text", "label"])


def _reviews_in(root: Traversable) -> list[tuple[str, str, str]]:
    """Read the neg and pos folders, which are in `root` or one level down."""
    for folder in (root, *root.iterdir()):
        if folder.is_dir() and set(MOVIE_LABELS) <= {child.name for child in folder.iterdir()}:
            return [
                (f"{polarity}/{file.name}", file.read_text(encoding="utf-8"), label)
                for polarity, label in MOVIE_LABELS.items()
                for file in (folder / polarity).iterdir()
                if file.name.endswith(".txt") and not file.name.startswith(".")
            ]
    raise FileNotFoundError("no neg and pos folders")


def _read_cells(path: Path) -> "pd.DataFrame":
    from graphnlp.tables.reading import read_table

    frame: pd.DataFrame = read_table(path).data.to_pandas()
    return frame.fillna("")


def _fetch_nhs_fft() -> Path:
    from hashlib import sha256
    from http.client import HTTPException
    from urllib.request import urlopen

    import platformdirs

    path = platformdirs.user_cache_path("graphnlp") / "nhs-fft.csv"
    if path.is_file() and sha256(path.read_bytes()).hexdigest() == NHS_SHA256:
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with urlopen(NHS_URL, timeout=30) as response:
            content = response.read()
    except (OSError, HTTPException) as error:
        raise _not_fetched("nhs-fft", f"the download failed: {error}", NHS_URL) from error
    if sha256(content).hexdigest() != NHS_SHA256:
        raise _not_fetched("nhs-fft", "it arrived with the wrong checksum", NHS_URL)
    with output_file(path) as file:
        file.write(content)
    return path


def _fetch_movie_reviews() -> Path:
    import nltk

    names = ("movie_reviews.zip", "movie_reviews")
    places = [Path(folder, "corpora", name) for folder in nltk.data.path for name in names]
    reason = "the download failed"
    if not any(map(Path.exists, places)):
        try:
            unsaid = io.StringIO()
            nltk.download("movie_reviews", quiet=True, raise_on_error=True, print_error_to=unsaid)
        except (OSError, ValueError) as error:
            reason = f"nltk says: {' '.join(str(error).split())}"
    if installed := next(filter(Path.exists, places), None):
        return installed
    raise _not_fetched("movie-reviews", reason, "NLTK's movie_reviews.zip")


def _not_fetched(name: str, reason: str, source: str) -> GraphNLPError:
    return GraphNLPError(
        f"Could not fetch {name} ({reason}): check this machine's connection, "
        f"or use --from PATH with a local copy of {source}"
    )


_LOADERS: dict[str, Callable[[Path | None], "pd.DataFrame"]] = {
    "sample": _sample,
    "nhs-fft": _nhs_fft,
    "movie-reviews": _movie_reviews,
}
NAMES = tuple(_LOADERS)
