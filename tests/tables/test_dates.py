from datetime import date, datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphnlp.errors import InputError
from graphnlp.tables.dates import read_dates
from graphnlp.tables.reading import read_table


def days(*cells, order=None):
    table = read_table(pd.DataFrame({"when": cells}))
    return [str(day) for day in read_dates(table, "when", order=order).days]


@pytest.mark.parametrize(
    "cell",
    [
        *["2026-04-25", "2026/4/25", "2026.04.25", "20260425", "25042026", "20260425T233000Z"],
        *["2026-04-25 23:30", "2026-04-25T23:30:00.123-05:00", "2026-04-25 00:10:00 BST"],
        *["25/04/2026", "25.4.2026", "25/04/26", "4/25/2026 11:30 PM", "25/04/2026 9.30"],
        *["25 April 2026", "Saturday, April 25th, 2026 at 3pm", "25-Apr-26", "25APR2026:10:00:00"],
        *[
            "Sat, 25 Apr 2026 10:00:00 +0100",
            "Sat Apr 25 10:00:00 2026",
            " 25\u00a0Apr.\u00a02026 ",
        ],
        *["46137", "46137.75", "46137,75", 46137, 1777111200, 1777111200000],
        *[date(2026, 4, 25), datetime(2026, 4, 25, 23, 30)],
        pd.Timestamp("2026-04-25 00:30", tz="Europe/London"),
    ],
)
def test_a_day_is_read_as_people_export_it(cell):
    assert days(cell) == ["2026-04-25"]


@pytest.mark.parametrize("cell", ["2026-08", "08/2026", "August 2026", "Aug-26", "202608"])
def test_a_month_is_its_first_day(cell):
    assert days(cell) == ["2026-08-01"]


def test_one_date_settles_the_order_of_the_column():
    assert days("03/04/2026", "25/04/2026") == ["2026-04-03", "2026-04-25"]
    assert days("03/04/2026", "04/25/2026") == ["2026-03-04", "2026-04-25"]


@pytest.mark.parametrize("other", ["2026-04-25", "25 Apr 2026", "05/05/2026", ""])
def test_an_unsettled_order_names_the_option(other):
    with pytest.raises(InputError, match=r"row 2, column 'when'.*--date-order dmy or mdy"):
        days(other, "03/04/2026")


def test_the_option_settles_the_order():
    read = [days("03-04-05", order=order)[0] for order in ("dmy", "mdy", "ymd")]
    assert read == ["2005-04-03", "2005-03-04", "2003-04-05"]


def test_an_option_that_the_column_contradicts_is_refused():
    with pytest.raises(InputError, match=r"row 2.*not month first. Give --date-order dmy"):
        days("03/04/2026", "25/04/2026", order="mdy")


def test_a_column_of_mixed_orders_is_never_guessed_at():
    cells = "25/04/2026", "4/26/2026", "03/04/2026"
    assert days(*cells) == ["2026-04-25", "2026-04-26", "NaT"]
    assert days(*cells, order="dmy") == ["2026-04-25", "2026-04-26", "2026-04-03"]
    assert "left undated" in read_dates(read_table(pd.DataFrame({"when": cells})), "when").caveat


def test_blanks_have_no_date():
    assert days("", "N/A", " ", "2026-04-25") == ["NaT", "NaT", "NaT", "2026-04-25"]


@pytest.mark.parametrize("cell", ["31/02/2026", "soon", "2026", "25 April", "10:30", "1/1/1900"])
def test_what_is_no_date_is_refused_without_being_quoted(cell):
    with pytest.raises(InputError, match=r"row 2.*not a date") as refusal:
        days("2026-04-25", cell)
    assert cell == "2026" or cell not in str(refusal.value)


@given(st.dates(date(1970, 1, 1), date(2068, 1, 1)), st.sampled_from(["%d/%m/%y", "%a %d %B %Y"]))
def test_any_day_survives_being_written(day, form):
    assert days(day.strftime(form), order="dmy") == [day.isoformat()]
