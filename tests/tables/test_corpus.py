import pandas as pd
import pytest

from graphnlp.errors import InputError
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus, texts_of
from graphnlp.tables.reading import read_table


def ids(*sources, **roles):
    return read_corpus(sources, Columns(**roles)).comments["id"].to_pylist()


def test_each_role_has_its_column_and_text_stays_as_typed(saved):
    path = saved("Ref,Body,Tone,Q,Staff,Ward\n007, None ,praise,Why?,5,4 East\n")
    named = Columns(
        text=("body",), label="tone", context="q", id="ref", ratings=("staff",), features=("ward",)
    )
    corpus = read_corpus([path], named)
    assert corpus.comments.to_pylist() == [
        {"id": "007", "text": " None ", "question": "Why?", "label": "praise", "topics": ""}
        | {"rating:Staff": 5, "feature:Ward": "4 East"}
    ]
    assert (corpus.columns.text, corpus.columns.label) == (("Body",), "Tone")


def test_every_row_is_used_or_set_aside_for_a_reason(saved):
    path = saved("text,label\na,x\n  ,x\nb,\ntext,label\na,x\n")
    corpus = read_corpus([path], Columns())
    assert (corpus.row_counts.read, corpus.row_counts.used, len(corpus.comments)) == (5, 2, 2)
    assert corpus.row_counts.set_aside == {"blank text": 1, "repeated header": 1, "no label": 1}


def test_a_file_with_no_rows_is_an_empty_corpus(saved):
    corpus = read_corpus([saved("text,label,r,t\n")], Columns(ratings=("r",), topics=("t",)))
    assert (len(corpus.comments), corpus.row_counts.read) == (0, 0)


def test_a_named_column_must_exist_but_a_remembered_one_need_not(saved):
    path = saved("text,label\na,x\n")
    earlier = Columns(text=("body",), label="score", context="q", label_map={"1": "praise"})
    assert read_corpus([path], Columns(), remembered=earlier).comments["label"].to_pylist() == ["x"]
    with pytest.raises(InputError, match="no column 'q': give --context one of 'text', 'label'"):
        read_corpus([path], Columns(context="q"))


def test_remembered_columns_come_before_defaults_and_keep_their_spelling(saved):
    path = saved("text,BODY,SCORE,STAFF\nno,yes,1,4\n")
    earlier = Columns(text=("Body",), label="Score", ratings=("Staff",), label_map={"1": "praise"})
    corpus = read_corpus([path], Columns(), remembered=earlier)
    (comment,) = corpus.comments.to_pylist()
    assert (comment["text"], comment["label"], comment["rating:Staff"]) == ("yes", "praise", 4)
    assert corpus.columns == earlier


def test_a_rating_that_one_file_lacks_is_missing_there(saved):
    paths = saved("text,label\na,x\n", "1.csv"), saved("text,label,staff\nb,y,4\n", "2.csv")
    corpus = read_corpus(paths, Columns(), remembered=Columns(ratings=("staff",)))
    assert corpus.comments["rating:staff"].to_pylist() == [0, 4]


def test_training_needs_something_to_learn(saved):
    with pytest.raises(InputError, match="give --label"):
        read_corpus([saved("text,tone\na,x\n")], Columns())


def test_several_text_columns_give_a_comment_each_with_its_heading_as_the_question(saved):
    path = saved("id,What was good?,What was bad?,label\n1,Tea,Wait,x\n2,,Noise,y\n")
    corpus = read_corpus([path], Columns(text=("what was good?", "what was bad?"), id="id"))
    comments = corpus.comments.to_pydict()
    assert comments["text"] == ["Tea", "Wait", "Noise"]
    assert comments["question"] == ["What was good?", "What was bad?", "What was bad?"]
    assert len(set(comments["id"])) == 3


def test_ids_do_not_depend_on_order_name_format_or_encoding(saved, tmp_path):
    frame = pd.DataFrame(
        {
            "text": ["café\nshut", "Kind", "Kind"],
            "label": ["x", "y", "y"],
            "score": [4, None, None],
            "urgent": [True, False, False],
            "date": pd.to_datetime(["2026-03-01"] * 3),
        }
    )
    expected = sorted(ids(frame))
    assert len(set(expected)) == 3
    shuffled = frame.iloc[::-1, ::-1].rename(columns=str.upper)
    shuffled.to_csv(tmp_path / "a.csv", index=False, encoding="cp1252", sep=";")
    shuffled.to_excel(tmp_path / "b.xlsx", index=False)
    shuffled.to_parquet(tmp_path / "c.parquet")
    for name in ("a.csv", "b.xlsx", "c.parquet"):
        assert sorted(ids(tmp_path / name)) == expected


def test_the_same_file_counts_once_but_the_same_row_in_another_file_counts_again(saved):
    march = saved("text,label\nKind,x\nSlow,y\n", "march.csv")
    april = saved("text,label\nKind,x\nCold,y\n", "april.csv")
    assert ids(march, march) == ids(march)
    assert len(ids(march, april)) == 4


def test_a_repeated_id_is_set_aside_unless_it_answers_another_question(saved):
    path = saved("id,q,text,label\n1,Good?,Tea,x\n1,Bad?,Wait,y\n1,Good?,Tea,X\n,Bad?,Cold,y\n")
    corpus = read_corpus([path], Columns(id="id", context="q"))
    assert corpus.comments["text"].to_pylist() == ["Tea", "Wait", "Cold"]
    assert corpus.row_counts.set_aside == {"repeated": 1}


def test_one_id_for_two_different_comments_names_both_rows(saved):
    paths = saved("id,text,label\n1,a,x\n", "1.csv"), saved("id,text,label\n2,b,x\n1,c,x", "2.csv")
    with pytest.raises(InputError, match=r"1\.csv, row 2 and .*2\.csv, row 3 have the same id"):
        ids(*paths, id="id")


@pytest.mark.parametrize("content", ["comment\nKind\n\nKind", "comment,\nKind,\n ,\nKind,"])
def test_a_single_column_is_the_text(saved, content):
    ((texts, questions, heading),) = texts_of(read_table(saved(content)), Columns())
    assert (texts[0].as_py(), questions, heading) == ("Kind", None, "comment")


def test_classifying_keeps_blank_rows_and_needs_no_label(saved):
    table = read_table(saved("q,body\nWhy?,Kind\nHow?,\n"))
    earlier = Columns(text=("Body",), label="tone", context="Q")
    (found,) = texts_of(table, Columns(), earlier)
    assert (found.texts.to_pylist(), found.questions.to_pylist()) == (
        ["Kind", ""],
        ["Why?", "How?"],
    )


def test_one_of_a_graphs_several_text_columns_is_still_its_own_question(saved):
    (found,) = texts_of(read_table(saved("bad\nWait\n")), Columns(), Columns(text=("Good", "Bad")))
    assert found.questions.to_pylist() == ["Bad"]
