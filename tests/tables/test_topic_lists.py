import json

import pandas as pd
import pytest

from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus


def topics(columns):
    frame = pd.DataFrame(columns).assign(text="A comment")
    return read_corpus([frame], Columns(topics=tuple(columns))).comments["topics"].to_pylist()


@pytest.mark.parametrize("name", ["Noise", "Staff listening, understanding", "Arrival, Discharge"])
@pytest.mark.parametrize(
    "write",
    [
        *(mark.join for mark in ["|", ";", "#", ",", ", ", "\n", "\r\n"]),
        repr,
        json.dumps,
        lambda names: repr(tuple(names)),
        lambda names: json.dumps({"choices": names}),
        lambda names: repr({"choices": names}),
        lambda names: json.dumps({"Tea": 0} | dict.fromkeys(names, 1.0)),
        lambda names: "[" + " ".join(map(repr, names)) + "]",
        lambda names: "c(" + ", ".join(map(json.dumps, names)) + ")",
    ],
)
def test_each_way_of_listing_gives_the_same_topics(write, name):
    lists = [[name, "Wifi"], ["Wifi"], [], [name], ["Children's ward", "Wifi"]]
    assert topics({"themes": list(map(write, lists))}) == list(map("|".join, lists))


@pytest.mark.parametrize(
    "cells",
    [
        ["Food", "Food, drink and diet"],
        ["Communication, Spoken", "Communication, Written"],
        ["Bay #4", "Parking (cost, spaces)", "(other)"],
        ["Food", "Food, Hot", "Food|Parking"],
    ],
)
def test_a_mark_inside_a_name_does_not_split_it(cells):
    assert topics({"themes": cells}) == cells


@pytest.mark.parametrize("cell", ["[Food, Parking]", "{Food,Parking}", '{Food,"Parking"}'])
def test_a_list_may_leave_out_its_quotes(cell):
    assert topics({"themes": [cell]}) == ["Food|Parking"]


def test_redcaps_tick_boxes_are_named_by_their_choice():
    columns = {
        "Theme (choice=Food)": ["Checked", "Unchecked"],
        "Theme (choice=Parking (cost))": ["Checked", "Checked"],
    }
    assert topics(columns) == ["Food|Parking (cost)", "Parking (cost)"]
