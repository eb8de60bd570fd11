from graphnlp.tables.row_counts import RowCounts


def test_accounts_add_up_and_print_on_one_line():
    first = RowCounts(1200).setting_aside("blank text", 2).setting_aside("no label", 0)
    total = first + RowCounts(10, {"blank text": 1, "placeholder": 4})
    assert str(total) == "1,210 read, 1,203 used, 7 set aside (blank text: 3, placeholder: 4)"


def test_an_account_with_nothing_set_aside_gives_no_reasons():
    assert str(RowCounts(3)) == "3 read, 3 used, 0 set aside"
