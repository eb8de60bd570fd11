import threading

import pytest

from graphnlp._plumbing import private
from graphnlp._plumbing.atomic import remove_partials, replacing


def test_a_file_is_replaced_though_a_reader_has_it_open_for_a_moment(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    threading.Timer(0.2, path.open().close).start()
    with replacing(path) as file:
        file.write(b"new")
    assert path.read_bytes() == b"new"


def test_a_forbidden_folder_is_tried_once(tmp_path, monkeypatch):
    tried = []

    def forbidden(path, flags):
        tried.append(path)
        raise PermissionError

    monkeypatch.setattr(private, "_create_file", forbidden)
    with pytest.raises(PermissionError), replacing(tmp_path / "file"):
        pass
    assert len(tried) == 1


def test_the_parts_that_a_killed_writer_left_are_deleted(tmp_path):
    parts = tmp_path / ".out.xlsx.k1ll3d-0a.partial"
    parts.mkdir()
    (parts / "batches").write_text("a comment")
    remove_partials(tmp_path / "out.xlsx")
    assert list(tmp_path.iterdir()) == []
