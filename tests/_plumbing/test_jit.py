"""A kernel gives the same answer whether or not it is compiled."""

import math

import numpy as np

import graphnlp
from graphnlp._plumbing import jit


def everything(sample):
    graph = graphnlp.train(sample[:60], context="question", topics="topics")
    verdicts = graph.classify(sample.text[60:160], sample.question[60:160], details=True)
    return graph.store.snapshot().sections, verdicts


def test_training_and_classifying_agree_compiled_and_uncompiled(sample, monkeypatch):
    monkeypatch.setattr(jit, "_patience", math.inf)
    monkeypatch.setattr(jit, "LONG_INPUT", math.inf)
    sections, verdicts = everything(sample)
    jit.compile_kernels()
    compiled_sections, compiled_verdicts = everything(sample)
    assert verdicts.equals(compiled_verdicts)
    assert [n for n in sections if not np.array_equal(sections[n], compiled_sections[n])] == []
