import numpy as np
import pytest

from graphnlp.graph.ratios import leanings, likelihood_ratios


@pytest.mark.parametrize(
    ("counts", "ratio"), [([1, 3], 2 / 3), ([3, 0], 4), ([0, 6], 1 / 7), ([0, 0], 1)]
)
def test_the_lectures_ratio_and_its_rules_for_zero(counts, ratio):
    assert likelihood_ratios(counts, [50, 100]) == pytest.approx([ratio, 1 / ratio])


def test_each_of_many_labels_stands_against_the_rest():
    assert likelihood_ratios([4, 1, 1], [10, 10, 20])[0] == pytest.approx((4 / 10) / (2 / 30))


def test_a_phrase_leans_only_if_it_clearly_favours_a_label():
    assert leanings(np.array([[9, 1], [1, 9], [5, 6]]), [50, 50]).tolist() == [0, 1, -1]
