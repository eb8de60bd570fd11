import pytest


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes as a file, and return its path."""

    def save(content, name="comments.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def cells():
    """A table's headings and rows as lists of text."""

    def read(table):
        columns = [table.strings(i).to_pylist() for i in range(table.data.num_columns)]
        return [table.data.column_names, *map(list, zip(*columns, strict=True))]

    return read
