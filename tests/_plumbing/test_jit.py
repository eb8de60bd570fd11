"""A kernel gives the same answer whether or not it is compiled."""

import errno
import math
import os
import tempfile

import numpy as np
import pytest

import graphnlp
from graphnlp._plumbing import jit


def everything(sample):
    graph = graphnlp.train(sample[:60], context="question", topics="topics")
    verdicts = graph.classify(sample.text[60:160], sample.question[60:160], details=True)
    return graph.store.snapshot().sections, verdicts


@pytest.mark.slow
def test_training_and_classifying_agree_compiled_and_uncompiled(sample, monkeypatch):
    monkeypatch.setattr(jit, "_patience", math.inf)
    monkeypatch.setattr(jit, "LONG_INPUT", math.inf)
    sections, verdicts = everything(sample)
    jit.compile_kernels()
    compiled_sections, compiled_verdicts = everything(sample)
    assert verdicts.equals(compiled_verdicts)
    assert [n for n in sections if not np.array_equal(sections[n], compiled_sections[n])] == []


@pytest.mark.parametrize("code", [errno.EROFS, errno.ENOSPC], ids=["read-only", "full"])
def test_a_kernel_runs_when_its_cache_is_read_only_or_full(tmp_path, monkeypatch, code):
    from numba.core import caching, config

    def refuse(*arguments):
        refusals.append(code)
        raise OSError(code, os.strerror(code))

    def double(numbers):
        for i in range(len(numbers)):
            numbers[i] *= 2

    refusals = []
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(jit, "_patience", 0)
    if code == errno.EROFS:
        monkeypatch.setattr(tempfile, "TemporaryFile", lambda dir: refuse())
    else:
        monkeypatch.setattr(caching.IndexDataCacheFile, "save", refuse)
    numbers = np.arange(3)
    jit.kernel(double)(numbers)
    assert refusals
    assert numbers.tolist() == [0, 2, 4]
