import numpy as np

from graphnlp.stores.neo4j.step_filter import filter_of, may_hold


def test_it_passes_every_step_that_it_holds_and_few_others():
    parents, words = np.indices((300, 300)).reshape(2, -1)
    steps = np.random.default_rng(0).permutation(parents << 24 | words)
    step_filter = filter_of(steps[:30_000])
    assert may_hold(step_filter, steps[:30_000]).all()
    assert may_hold(step_filter, steps[30_000:]).mean() < 0.02
    assert not may_hold(filter_of(steps[:0]), steps).any()
