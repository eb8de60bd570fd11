"""The command as a real process, in the surroundings that users give it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.systems import posix_only, windows_only

pytestmark = pytest.mark.usefixtures("graph_file")

COMMAND = sys.executable, "-m", "graphnlp"


@pytest.mark.parametrize("comment", ["*", "*.graph", "~", "Rude %GRAPHNLP_HOME% $GRAPHNLP_HOME"])
def test_a_comment_is_never_expanded(cli, comment):
    assert json.loads(cli("classify", comment, "--json").out)["text"] == comment


@windows_only
def test_a_wildcard_names_files_though_the_shell_does_not_expand_it(cli, table, labelled):
    table("may.csv", [["text", "label"], *labelled[::2]])
    table("june.csv", [["text", "label"], *labelled[1::2]])
    assert "8 read" in cli("train", "*.csv", "--replace").err


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = *COMMAND, "explain", "Rude café staff 😡"
    assert "😡" in subprocess.check_output(command, cwd=tmp_path, env=western).decode()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["classify", "-"], ["explain", "Rude staff"], ["--help"]])
def test_a_full_standard_output_is_one_line(cli, arguments):
    with Path("/dev/full").open("w") as full:
        ran = cli(*arguments, stdin="Rude staff\n", stdout=full)
    assert ran.code == 1
    assert ran.err.startswith("Error: Cannot write to standard output (No space left")
    assert ran.err.count("\n") == 1


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_stopping_in_mid_workbook_leaves_no_comment_anywhere(sample, tmp_path, name):
    sample.sample(30_000, replace=True, random_state=0).to_csv(tmp_path / "big.csv", index=False)
    (folder := tmp_path / "watched").mkdir()
    command = *COMMAND, "classify", "--input", "big.csv", "--output", folder / "out.xlsx"
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(folder)},
        preexec_fn=lambda: signal.signal(signal.Signals[name], signal.SIG_DFL),
    ) as writer:
        while writer.poll() is None and not list(folder.glob("*/tmp*")):
            time.sleep(0.01)
        writer.send_signal(signal.Signals[name])
    assert writer.returncode == 128 + signal.Signals[name]
    assert list(folder.iterdir()) == []


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize("rows", [1, 600])
def test_a_disk_that_fills_in_mid_workbook_is_one_line(sample, tmp_path, rows):
    import resource

    sample[:rows].to_csv(tmp_path / "in.csv", index=False)
    before = set(tmp_path.iterdir())
    room = 4_000 if rows == 1 else 350_000
    ran = subprocess.run(
        [*COMMAND, "classify", "--input", "in.csv", "--output", "out.xlsx"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert ran.stderr.startswith("Error: Cannot write out.xlsx")
    assert ran.stderr.count("\n") == 1
    assert set(tmp_path.iterdir()) == before
