import pytest

from graphnlp._plumbing.private import private_file, private_folder
from tests.systems import is_private


def test_a_file_and_a_folder_are_their_owners_alone(tmp_path):
    with private_file(tmp_path / "private") as file:
        file.write(b"a\nb\x1a")
    private_folder(tmp_path / "new" / "folder")
    private_folder(tmp_path / "new" / "folder")
    (tmp_path / "public").touch()
    (tmp_path / "public").chmod(0o644)
    assert (tmp_path / "private").read_bytes() == b"a\nb\x1a"
    assert is_private(tmp_path / "private")
    assert is_private(tmp_path / "new" / "folder")
    assert not is_private(tmp_path / "public")


def test_failures_are_pythons_own_errors(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(FileExistsError):
        private_file(tmp_path / "taken")
    with pytest.raises(FileNotFoundError):
        private_file(tmp_path / "missing" / "file")
