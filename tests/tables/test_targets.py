import pytest

from graphnlp.errors import InputError
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.targets import parse_label_map


@pytest.fixture
def column(saved):
    def read(name, content, **roles):
        return read_corpus([saved(content)], Columns(**roles)).comments[name].to_pylist()

    return read


def test_labels_merge_to_their_commonest_spelling(column):
    content = "text,label\na,Complaint\nb,complaint \nc,COMPLAINT\nd, Complaint\ne,-1\nf,1.0\n"
    assert column("label", content) == ["Complaint"] * 4 + ["-1", "1"]


@pytest.mark.parametrize("rows", ["a,Praise\nb,praise\n", "b,praise\na,Praise\n"])
def test_a_tie_between_spellings_does_not_follow_row_order(column, rows):
    assert column("label", "text,label\n" + rows) == ["praise", "praise"]


def test_ratings_are_whole_numbers_with_zero_for_missing(column):
    content = "text,Staff\na,4\nb,4.0\nc,\nd,N/A\n"
    assert column("rating:Staff", content, ratings=("staff",)) == [4, 4, 0, 0]


@pytest.mark.parametrize("cell", ["4o", "4.5", "6", "0"])
def test_a_bad_rating_names_its_row_and_column(column, cell):
    with pytest.raises(InputError, match="row 4, column 'staff'"):
        column("label", f"text,staff\n,3\nb,4\nc,{cell}\n", ratings=("staff",))


def test_label_rules_take_lists_ranges_and_dont_know_codes():
    rules = parse_label_map(["1,2=praise", "5-4 = complaint", "3,Don't know="])
    assert rules == {
        **dict.fromkeys("12", "praise"),
        **dict.fromkeys("45", "complaint"),
        **dict.fromkeys(["3", "Don't know"], ""),
    }


@pytest.mark.parametrize("rules", [["praise"], ["=praise"], ["1=a", "1-2=b"], ["1=a,2=b"]])
def test_unclear_label_rules_are_refused(rules):
    with pytest.raises(InputError, match="label rule"):
        parse_label_map(rules)


def test_a_scale_maps_to_labels_and_dont_know_is_set_aside(column):
    rules = parse_label_map(["1,2=praise", "4-5=complaint", "don't know="])
    content = "text,score\na,1.0\nb,Don’t Know\nc,5\nd,\n"
    assert column("label", content, label="score", label_map=rules) == ["praise", "complaint"]
    with pytest.raises(InputError, match="row 6, column 'score'"):
        column("label", content + "e,3\n", label="score", label_map=rules)


def test_joined_topics_are_respelt_sorted_and_listed_once(column):
    content = "text,topics\na,Staff | food\nb,Food|staff|STAFF\nc,\nd,Food|Staff\n"
    both = "Food|Staff"
    assert column("topics", content, topics=("topics",)) == [both, both, "", both]


def test_a_run_of_ticked_columns_gives_topics(column):
    content = 'text,Food,"Staff, day",Parking,age\na,1.0,x,0,70\nb,,no,TRUE,8\nc,,,,9\n'
    assert column("topics", content, topics=("food..parking",)) == [
        "Food|Staff, day",
        "Parking",
        "",
    ]


def test_columns_may_each_hold_a_topics_name(column):
    content = "text,Theme 1,Theme 2\na,Staff,Food\nb,Food,\n"
    assert column("topics", content, topics=("theme 1", "theme 2")) == ["Food|Staff", "Food"]


def test_a_topics_own_name_is_a_tick(column):
    content = "text,About - Food,About - Staff\na,Food,x\n"
    assert column("topics", content, topics=("column 2..column 3",)) == [
        "About - Food|About - Staff"
    ]


def test_a_stray_value_among_ticks_names_its_row_and_column(column):
    with pytest.raises(InputError, match="row 3, column 'Staff'"):
        column("topics", "text,Food,Staff\na,1,\nb,,l\n", topics=("Food..Staff",))


@pytest.mark.parametrize(
    ("other", "first"), [("Food;", "Food|Staff"), ("Tea", "Staff; Food"), ("Food|A", "Staff; Food")]
)
def test_semicolons_join_topics_that_also_stand_alone(column, other, first):
    content = f"text,topics\na,Staff; Food\nb,{other}\n"
    assert column("topics", content, topics=("topics",))[0] == first


def test_a_question_mark_among_ticks_is_not_a_topic(column):
    assert column("topics", "text,Food\na,1\nb,0\nc,?\n", topics=("Food",)) == ["Food", "", "?"]
