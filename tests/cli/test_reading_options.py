"""Every command reads a file in the same way."""

import zipfile

import pytest

COMMANDS = {
    "train": "--graph new.graph",
    "classify": "--input",
    "clean": "--input",
    "evaluate": "--folds 2",
    "features": "--output matrix.npz --input",
    "report": "--output report.xlsx",
    "teach": "--input",
}


@pytest.mark.usefixtures("graph_file")
@pytest.mark.parametrize(("command", "options"), COMMANDS.items())
def test_a_command_takes_the_sheet_and_the_encoding(cli, sample, tmp_path, command, options):
    table = sample[["text", "label"]][:40].to_csv(index=False, lineterminator="\n")
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("march.csv", table.encode("cp500", errors="replace"))
        archive.writestr("april.csv", "text\nKind\n")
    arguments = [command, *options.split(), "download.zip"]
    assert "--sheet one of 'march.csv', 'april.csv'" in cli(*arguments).err
    assert cli(*arguments, "--sheet", "march").code == 1
    assert cli(*arguments, "--sheet", "march", "--encoding", "cp500").code == 0
