from hypothesis import example, given, settings
from hypothesis import strategies as st

from graphnlp.text.settings import text_settings
from graphnlp.text.texts import Texts
from graphnlp.verdicts.cleaner import Cleaner


def test_each_step_builds_on_the_last():
    cleaner = Cleaner(text_settings(synonyms={"medic": "doctor"}))
    assert cleaner.steps("The <b>Medics</b> weren't at my (late) APPT!!") == (
        "The Medics weren't at my late APPT!",
        "The | Medics | weren't | at | my | late | APPT | !",
        "the medics were not at my late appt !",
        "medics not late appt !",
        "medic not late appt !",
        "medic not late appt",
        "medic not late appt",
        "medic not late appoint",
        "doctor not late appoint",
    )


def test_a_placeholder_is_missing_data():
    steps = Cleaner(text_settings()).steps("Did not answer")
    assert steps[5:] == ("not answer", None, None, None)


def test_the_last_step_is_what_the_graph_reads(trained):
    text = "The recepshunist wasn't kind at my appt"
    reader = trained.using(lambda classifier: classifier.reader)
    tokens = reader.read(Texts.of([text]))
    words = [reader.words[word] for word in tokens.words[tokens.is_content]]
    assert trained.clean(text).same_meaning == " ".join(words)
    assert words[0] == "receptionist"


@settings(max_examples=50)
@given(st.text(st.sampled_from("aB .!?½…ﬁ\0😡'") | st.characters(codec="utf-8")))
@example("0¼ a℅")
def test_cleaning_only_takes_characters_away(text):
    remaining = iter(text)
    cleaned = Cleaner(text_settings()).steps(text).cleaning
    assert all(character in remaining for character in cleaned.replace(" ", ""))
