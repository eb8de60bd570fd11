import io

import pytest

from graphnlp.errors import InputError
from graphnlp.tables.decoding import BLOCK, decoded
from graphnlp.tables.reading import read_table, with_options


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "The café wasn’t open"),
        ("cp1252", "£5"),
        ("cp1252", "Waiting…………"),
        ("cp1252", "Très déçu à l’hôpital"),
        ("cp1252", "Die Ärztin war höflich, das Frühstück kalt"),
        ("mac_roman", "The café wasn’t open"),
        ("cp1250", "Lékař přišel pozdě, ale všechno vysvětlil"),
        ("cp1250", "Pielęgniarki były bardzo miłe"),
        ("cp1250", "A nővérek nagyon kedvesek és segítőkészek voltak"),
        ("cp1254", "Hemşireler çok ilgiliydi, bakımınız için teşekkür ederim"),
        ("cp1251", "Очень хорошие врачи, спасибо"),
        ("gbk", "护士非常友好，谢谢你们的照顾"),
        ("utf-8", "A stray \0 and a lost \ufffd"),
        ("utf-16", "Car park😡😡"),
        ("utf-16-be", "Kind nurses"),
        ("utf-32", "café"),
    ],
)
def test_a_short_file_is_decoded(encoding, text):
    assert decoded(io.BytesIO(text.encode(encoding))).read() == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(encoding):
    text = "The nurses were kind to me\n" * (BLOCK // 20) + "Zoë wasn’t\n"
    assert decoded(io.BytesIO(text.encode(encoding))).read() == text


def test_a_character_that_straddles_two_blocks_is_still_utf8():
    text = "a" * (BLOCK - 1) + "😡 end"
    assert decoded(io.BytesIO(text.encode())).read() == text


def test_a_named_encoding_is_obeyed(saved, cells):
    path = saved("text\nŠťastný\n".encode("iso8859-2"))
    assert cells(read_table(with_options(path, encoding="latin2")))[1] == ["Šťastný"]
    with pytest.raises(InputError, match="is not in utf-8"):
        read_table(with_options(path, encoding="utf8"))


@pytest.mark.parametrize("gap", [1, 2 * BLOCK])
def test_a_mixture_of_encodings_is_refused(saved, gap):
    content = "text\nwasn’t\n".encode() + b"a comment\n" * (gap // 10) + "café".encode("cp1252")
    with pytest.raises(InputError, match="mixes encodings"):
        read_table(saved(content))


def test_a_picture_is_refused(saved):
    with pytest.raises(InputError, match="is not text"):
        read_table(saved(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))
