import numpy as np
import pytest

from graphnlp.graph.heads import softmax
from graphnlp.model.calibration import calibrate
from graphnlp.model.thresholds import topic_lean


def drawn(slopes, bias, rows=20_000):
    rng = np.random.default_rng(0)
    scores = rng.normal(size=(rows, len(slopes)))
    log_odds = scores @ np.array(slopes) + bias
    return scores, log_odds, (log_odds + rng.gumbel(size=log_odds.shape)).argmax(axis=1)


@pytest.mark.parametrize(
    ("slopes", "bias"),
    [([[1.5, 0]], [-1, 0]), ([[2, 0, 1], [0, 1, 0], [0, -1, 3]], [0, 1, -1]), (np.eye(12), 0)],
)
def test_it_recovers_the_probabilities_that_the_classes_were_drawn_from(slopes, bias):
    scores, log_odds, classes = drawn(slopes, bias)
    fitted, fitted_bias = calibrate(scores, classes, 4 * np.eye(*np.shape(slopes)))
    assert np.abs(softmax(scores @ fitted + fitted_bias) - softmax(log_odds)).mean() < 0.01


def test_without_held_out_comments_the_slopes_are_the_expected_ones():
    slopes, bias = calibrate(np.empty((0, 1)), np.empty(0, int), np.array([[4.0, 0]]))
    assert (slopes.tolist(), bias.tolist()) == ([[4, 0]], [0, 0])


def test_noise_never_turns_the_evidence_round():
    scores, _, classes = drawn([[-1, 0]], 0, rows=200)
    assert calibrate(scores, classes, np.array([[4.0, 0]]))[0][0, 0] > 0


def test_a_hard_topic_gets_a_lower_threshold_than_an_easy_one():
    hard, easy = (topic_lean(*drawn([[slope, 0]], [-3, 0])[1:])[0] for slope in (1.5, 8))
    assert hard > easy >= 0
