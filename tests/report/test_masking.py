import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphnlp.report import identifiers
from graphnlp.report.masking import Masker, masked_part

masked = Masker().masked
IDENTIFYING = [*"1 23 2019 dob ref LS a Elm Road WWW http :// May".split(), *" ./-@＠"]  # noqa: SIM905


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Write to j.o'neil+1@example.org.uk.", "Write to [e-mail]."),
        ("See https://example.org/my-story or @my_story", "See [link] or [link]"),
        ("Ring 07700 900123 or +44 (0)20 7946 0018", "Ring [number] or [number]"),
        ("(555) 010-0199, 555.010.0199", "[number], [number]"),
        ("NHS 943 476 5919, RX-123456, AB12C345D", "NHS [number], [number], [number]"),
        ("my number is 4821", "my number is [number]"),
        ("I live at 12 High Street, ZZ9 9ZZ", "I live at [address], [postcode]"),
        ("flat 3b, 7 old school lane, zz99zz", "[address], [address], [postcode]"),
        ("They drove to Station Road", "They drove to [address]"),
        ("DOB 03/04/1951, or 1951-04-03", "DOB [date], or [date]"),
        ("born 3rd of April 1951; April 3, 1951; 3apr51", "born [date]; [date]; [date]"),
        ("date of birth is the first of May 1960", "date of birth is [date]"),
        ("born in 1951, d.o.b. 3 4 51", "born in [date], d.o.b. [date]"),
    ],
)
def test_identifiers_are_masked(typed, shown):
    assert masked(typed) == shown


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Dr Quill was rude", "Dr [name] was rude"),
        ("dr.quill was rude", "dr.[name] was rude"),
        ("DR QUILL WAS RUDE", "DR [name] WAS RUDE"),
        ("DrQuill, drquill, Dr - Quill", "Dr[name], [name], Dr - [name]"),
        ("Drs Quill and Reed came", "Drs [name] and [name] came"),
        ("drs quill, good & reed", "drs [name], good & [name]"),
        ("Drs Good, Best and Early", "Drs [name], [name] and [name]"),
        ("Dr I Quill came", "Dr [name] came"),
        ("I SAW DOCTOR BROWN TODAY", "I SAW DOCTOR [name] TODAY"),
        ("nurse grace helped", "nurse [name] helped"),
        ("Dr May and Dr He", "Dr [name] and Dr [name]"),
        ("Mrs. A. J. O’Neil-Ávila's bed", "Mrs. [name]'s bed"),
        ("Prof Jan van der Berg left. Lovely", "Prof [name] left. Lovely"),
        ("The nurse, Priya, and Dr: Quillon", "The nurse, [name], and Dr: [name]"),
        (
            "Mr Brown came. BROWN left, and brown rang",
            "Mr [name] came. [name] left, and [name] rang",
        ),
        ("oluwaseun and Łukasz and 王芳 helped", "[name] and [name] and [name] helped"),
        ("Bill the porter was kind", "[name] the porter was kind"),
        ("joy, faith and mark were super", "[name], [name] and [name] were super"),
        ("my son jack was seen by dawn", "my son [name] was seen by [name]"),
        (
            "After Dr K, I left. I saw Dr K. He left",
            "After Dr [name], I left. I saw Dr [name]. He left",
        ),
        ("Grace helped. I told Mark", "[name] helped. I told [name]"),
        ("thank you to dawn, and mark was kind", "thank you to [name], and [name] was kind"),
        ("I saw Priya Good and john white", "I saw [name] and [name]"),
        ("Pri\u00adya and Ｐｒｉｙａ", "[name] and [name]"),
    ],
)
def test_names_are_masked(typed, shown):
    assert masked(typed) == shown


@pytest.mark.parametrize(
    "text",
    [
        "I waited 9 hours in A&E, from 10.30-19.30, on ward 12 in 2026",
        "The dr said that the nurse wasn't there, and I'm sure she didn’t come",
        "The doctor misdiagnosed me and the consultant patronised me",
        "Great doctor, Kind nurse, unrushed visit",
        "THE NURSE HELPED",
        "I rang NHS 111 about MS symptoms",
        "I saw the doctor. Excellent care",
        "Be there @ 10.30 or miss lunch",
        "The doctor I saw needs nurse training",
        "Will recommend. The doctor will call, and 2 may be enough",
        "The bill was wrong, the water was brown, and it left a mark",
        "A 20 minute drive on Monday to see my GP in June, 10/10",
        "The café had no paracetamol",
    ],
)
def test_ordinary_words_and_numbers_stay(text):
    assert masked(text) == text


def test_a_secret_is_hidden_however_it_is_written():
    masker = Masker(["Sexual Health Clinic", "Ward 7", "Willow House", "5"])
    typed = "SEXUAL-HEALTH clinic, sexual health, ward7, willow; good health on ward 70 for 5 days"
    shown = "[name], [name], [name], [name]; good health on ward 70 for 5 days"
    assert masker.masked(typed) == shown


def test_part_of_a_name_is_masked_without_its_title():
    text = "Dr Ada Good was rude"
    masks = Masker().masks_in(text)
    assert masked_part(text, masks, text.index("Good"), len(text)) == "[name] was rude"


@given(st.lists(st.sampled_from(["Dr", "drs", "a", "I", "and", "van", "7", *" .,-'@\n"])))
def test_an_unknown_word_is_hidden_in_any_company(pieces):
    around = "".join(pieces)
    assert "zorbl" not in masked(f"{around}zorblatt{around}")


@pytest.mark.parametrize(
    "piece", ["a", "Dr ", "Dr a ", "Drs Quill, ", "1 ", "1", "a.", "Aa ", "a'"]
)
def test_a_long_repetitive_comment_is_masked_to_its_end(piece):
    assert masked(piece * 20_000 + " and zorblatt").endswith(" and [name]")


@given(st.lists(st.sampled_from(IDENTIFYING), max_size=12).map("".join))
def test_no_identifier_is_missed_for_want_of_a_clue(text):
    for clue, pattern, *_ in identifiers._SHAPES:
        assert clue.search(text) or not pattern.search(text)
