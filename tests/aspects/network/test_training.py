import numpy as np
import pytest

from graphnlp.aspects.network.rater import Rater
from graphnlp.aspects.network.training import split_by_group, train_network
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Inputs

MIXED = [
    "The reception staff were rude. The wait lasted seconds.",
    "The wait lasted hours. The reception staff were lovely.",
]


def test_each_aspect_is_rated_from_its_own_words_or_from_a_feature(network):
    inputs = Inputs.of(MIXED, features={"specialty": ["gp ", "DENTIST"]})
    high = network.rater.rate_inputs(inputs).expected > 3
    assert high.tolist() == [[False, True, True], [True, False, False]]


def test_a_rating_does_not_depend_on_the_other_reviews(network):
    alone = network.rater.rate(MIXED[:1]).probabilities
    others = [MIXED[0] + " Never again", "", "quite unheard of " * 400]
    together = network.rater.rate([*others, MIXED[0]]).probabilities
    np.testing.assert_allclose(together[3], alone[0], atol=1e-5)
    assert not together[1].any()


def test_the_group_is_no_feature_and_rare_keywords_are_named(network):
    assert network.rater.blueprint.encoder.features == ["specialty"]
    assert network.unused_keywords == ["zebra"]


def test_no_group_is_on_both_sides_of_the_split():
    groups = np.arange(200) // 5
    training, validation = split_by_group(np.arange(10, 200), groups, seed=0)
    assert not set(groups[training]) & set(groups[validation])
    assert sorted([*training, *validation]) == list(range(10, 200))


def test_training_stops_early_and_keeps_the_best_epoch(reviews, monkeypatch):
    def train(losses, epochs):
        monkeypatch.setattr(
            "graphnlp.aspects.network.fitting._validation_loss", lambda *_: losses.pop(0)
        )
        return train_network([reviews[:60]], ratings="staff", width=4, epochs=epochs)

    stopped, short = train([3, 2, 4, 5, 1], 5), train([3, 2], 2)
    assert stopped.losses == [3, 2, 4, 5]
    assert stopped.rater.to_bytes() == short.rater.to_bytes()


def test_a_saved_network_is_private_and_rates_the_same(network, network_file):
    inputs = Inputs.of(MIXED, features={"specialty": "GP"})
    loaded = Rater.load(network_file).rate_inputs(inputs).probabilities
    np.testing.assert_allclose(loaded, network.rater.rate_inputs(inputs).probabilities, atol=1e-6)
    assert network_file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (20, {}, "needs 50"),
        (60, {"keywords": {"staff": ["zebra"]}}, "'staff' has no keyword"),
        (60, {"keywords": {}}, "'staff' has no keyword"),
        (60, {"group": "site"}, "one group"),
        (60, {"group": "ward"}, "--group"),
    ],
)
def test_what_cannot_be_learnt_is_refused(reviews, rows, options, message):
    with pytest.raises(InputError, match=message):
        train_network([reviews[:rows].assign(site="A")], ratings="staff", **options)
