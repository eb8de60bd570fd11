"""Reading the benchmark corpora: a folder of NAME.train.csv and NAME.test.csv, gzipped or not."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd


class Split(NamedTuple):
    train: pd.DataFrame
    test: pd.DataFrame

    @property
    def context(self) -> str | None:
        """The column of survey questions, if the corpus has one."""
        return "question" if "question" in self.train else None


def load(folder: Path, name: str, *, labelled: bool = True) -> Split:
    """Every cell is text. With `labelled`, rows without a label are left out."""
    parts = [_read(folder, f"{name}.{part}.csv") for part in Split._fields]
    if labelled:
        parts = [part[part["label"] != ""].reset_index(drop=True) for part in parts]
    return Split(*parts)


def _read(folder: Path, name: str) -> pd.DataFrame:
    for path in folder / name, folder / f"{name}.gz":
        if path.exists():
            return pd.read_csv(path, dtype=str, keep_default_na=False)
    raise SystemExit(f"There is no {name} or {name}.gz in {folder}.")
