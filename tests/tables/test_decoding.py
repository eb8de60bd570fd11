import io

import pytest

from graphnlp.errors import InputError
from graphnlp.tables.decoding import BLOCK, decoded


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "The café wasn’t open"),
        ("cp1252", "£5"),
        ("cp1252", "naïve"),
        ("cp1252", "Waiting…………"),
        ("cp1252", "Très déçu à l’hôpital"),
        ("mac_roman", "The café wasn’t open"),
        ("utf-16", "Car park😡😡"),
        ("utf-32", "café"),
    ],
)
def test_a_short_file_is_decoded(encoding, text):
    assert decoded(io.BytesIO(text.encode(encoding)), "file").read() == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("cp1251", "Очень хорошие врачи, спасибо\n"), ("gbk", "护士非常友好，谢谢你们的照顾\n")],
)
def test_another_script_is_decoded_only_if_long_enough_or_named(encoding, text):
    assert decoded(io.BytesIO(text.encode(encoding) * 50), "file").read() == text * 50
    assert decoded(io.BytesIO(text.encode(encoding)), "file", encoding).read() == text
    with pytest.raises(InputError, match="--encoding"):
        decoded(io.BytesIO(text.encode(encoding)), "file")


def test_a_character_that_straddles_two_blocks_is_still_utf8():
    text = "a" * (BLOCK - 1) + "😡 end"
    assert decoded(io.BytesIO(text.encode()), "file").read() == text


@pytest.mark.parametrize("gap", [1, BLOCK])
def test_a_mixture_of_encodings_is_refused(gap):
    content = "wasn’t".encode() + b"\n" * gap + "café".encode("cp1252")
    with pytest.raises(InputError, match="mixes UTF-8"):
        decoded(io.BytesIO(content), "file")
