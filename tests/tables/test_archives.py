import io
import zipfile

import pandas as pd
import pytest

from graphnlp.errors import InputError
from graphnlp.tables.reading import read_table, with_options


@pytest.fixture
def zipped(tmp_path):
    def save(members, compression=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "download.zip", "w", compression) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return tmp_path / "download.zip"

    return save


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for title, text in sheets.items():
            pd.DataFrame({"text": [text]}).to_excel(writer, sheet_name=title, index=False)
    return file.getvalue()


def test_the_only_table_is_read_whatever_lies_beside_it(zipped, cells):
    litter = ["CSV/", "README.txt", "__MACOSX/CSV/._answers.csv", "~$answers.xlsx", "summary.pdf"]
    answers = "text;ward\nThe café wasn’t open;Elm\n".encode("cp1252")
    path = zipped({**dict.fromkeys(litter, ""), "CSV/answers.csv": answers})
    assert cells(read_table(path)) == [["text", "ward"], ["The café wasn’t open", "Elm"]]


def test_several_tables_need_choosing(zipped, cells):
    path = zipped({"2026/March.csv": "text\nKind\n", "2026/April.json": '["Slow"]'})
    for sheet in None, "May":
        with pytest.raises(InputError, match=r"--sheet one of '2026/March.csv', '2026/April.json'"):
            read_table(with_options(path, sheet=sheet))
    for sheet in "2026/April.json", "april.json", "April":
        assert cells(read_table(with_options(path, sheet=sheet)))[1] == ["Slow"]


def test_a_sheet_of_a_zipped_workbook_can_be_chosen(zipped, cells):
    members = {"wards.xlsx": workbook(Elm="Kind", Oak="Slow")}
    assert cells(read_table(with_options(zipped(members), sheet="Oak")))[1] == ["Slow"]
    path = zipped({**members, "other.csv": "text\nCold\n"})
    with pytest.raises(InputError, match="FILE/SHEET"):
        read_table(with_options(path, sheet="Oak"))
    assert cells(read_table(with_options(path, sheet="wards/Oak")))[1] == ["Slow"]


def test_a_fault_names_the_member_and_row(zipped):
    with pytest.raises(InputError, match=r"download.zip/a.csv, row 3: 3 cells"):
        read_table(zipped({"a.csv": "text,label\na,x\nb,c,y\n"}))


@pytest.mark.parametrize("members", [{}, {"summary.pdf": "%PDF"}, {"inner.zip": "PK"}])
def test_a_zip_without_a_table_says_so(zipped, members):
    with pytest.raises(InputError, match="holds no table"):
        read_table(zipped(members))


def test_a_password_or_another_compression_is_refused(zipped, saved):
    content = bytearray(zipped({"a.csv": "text\na\n"}).read_bytes())
    content[content.index(b"PK\x01\x02") + 8] |= 1
    for path in saved(bytes(content), "locked.zip"), zipped({"a.csv": "text"}, zipfile.ZIP_BZIP2):
        with pytest.raises(InputError, match="unpack it first"):
            read_table(path)
