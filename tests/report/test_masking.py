import pytest

from graphnlp.report.masking import masked, masked_part, masks_in


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Write to j.o'neil+1@example.org.uk.", "Write to [e-mail]."),
        ("Ring 07700 900123 or +44 (0)20 7946 0018", "Ring [number] or [number]"),
        ("(555) 010-0199, 555.010.0199", "[number], [number]"),
        ("NHS 943 476 5919, RX-123456, AB12C345D", "NHS [number], [number], [number]"),
        ("my MRN is 4821", "my MRN is [number]"),
        ("Dr Quill was rude", "Dr [name] was rude"),
        ("dr.quill was rude", "dr.[name] was rude"),
        ("DR QUILL WAS RUDE", "DR [name] WAS RUDE"),
        ("dr brown said so", "dr [name] said so"),
        ("Dr May and Dr He", "Dr [name] and Dr [name]"),
        ("Mrs. A. J. O’Neil-Ávila's bed", "Mrs. [name]'s bed"),
        ("Prof Jan van der Berg left. Lovely", "Prof [name] left. Lovely"),
        ("The nurse, Priya, and Dr: Quillon", "The nurse, [name], and Dr: [name]"),
        ("the doctor mohammed and the Dr. Quillon", "the doctor [name] and the Dr. [name]"),
        ("My Dr. John Smith, our Dr. King", "My Dr. [name], our Dr. [name]"),
        ("nurse priya helped", "nurse [name] helped"),
        ("Consultant Mr Quill came. Quill left.", "Consultant Mr [name] came. [name] left."),
    ],
)
def test_identifiers_are_masked(typed, shown):
    assert masked(typed) == shown


@pytest.mark.parametrize(
    "text",
    [
        "I waited 9 hours in A&E, from 10.30-19.30, on ward 12 in 2026",
        "The dr said that the nurse wasn't there",
        "The doctor misdiagnosed me and the consultant patronised me",
        "Great doctor, Kind nurse, unrushed visit",
        "THE NURSE HELPED",
        "I rang NHS 111 about MS symptoms",
        "I saw the doctor. Excellent care",
        "Be there @ 10.30 or miss lunch",
        "The doctor I saw needs nurse training",
    ],
)
def test_ordinary_words_and_numbers_stay(text):
    assert masked(text) == text


def test_part_of_a_name_is_masked_without_its_title():
    text = "Dr Ada Quill was rude"
    assert masked_part(text, masks_in(text), text.index("Quill"), len(text)) == "[name] was rude"
