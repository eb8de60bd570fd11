"""Where graphnlp keeps what belongs to an account, and to no graph."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(
        os.environ.get("GRAPHNLP_HOME") or platformdirs.user_data_path("graphnlp")
    ).expanduser()
