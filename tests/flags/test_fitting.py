import numpy as np
import pytest

from graphnlp.flags.fitting import fit, read_examples, training_files
from graphnlp.flags.model import shipped_model
from graphnlp.text.reader import Reader
from graphnlp.text.settings import text_settings
from graphnlp.text.texts import Texts
from graphnlp.text.vocabulary import Vocabulary
from graphnlp.text.word_lists import shipped, spelt_out


@pytest.mark.slow
def test_no_listed_phrase_loses_a_word_as_a_filler():
    """If "quite" were one, "want to quit living" would match "want to live"."""
    lists, reader = dict(shipped("flags/phrases")), Reader(text_settings(), Vocabulary())
    fillers = {number for phrase in reader.phrases(lists.pop("filler")) for number in phrase}
    entries = [entry for entries in lists.values() for entry in entries]
    words = sorted({w for entry in entries for p in spelt_out(entry) for w in p if w.isalpha()})
    read = zip(words, reader.phrases(words), strict=True)
    assert [word for word, numbers in read if fillers.intersection(numbers)] == []


def in_words(model):
    """Its vocabulary, aliases and listed phrases, whatever numbers its words have."""
    vocabulary, listed = model.vocabulary, model.phrases
    words, phrases = [*vocabulary.words, "(filler)"], [()]
    for step in listed.phrases.trie.keys[1:].tolist():
        phrases.append((*phrases[step >> 32], words[step & 0xFFFFFFFF]))
    endings = zip(phrases, listed.phrases.endings.tolist(), strict=True)
    return (
        sorted(vocabulary.forms),
        vocabulary.frequent,
        {word: words[alias] for word, alias in zip(words, listed.aliases.tolist(), strict=True)},
        {phrase: listed.classes[number] for phrase, number in endings if number >= 0},
    )


@pytest.mark.slow
def test_the_shipped_model_is_what_its_sources_give(sample):
    """If not, run scripts/build_flags.py. Machines round differently, so weights may differ."""
    models = fit(read_examples(training_files())), shipped_model()
    assert in_words(models[0]) == in_words(models[1])

    texts, found = Texts.of(sample.text.tolist()), []
    for model in models:
        raised = model.raised(model.reader().read(texts), np.ones(len(texts), bool))
        owners = np.searchsorted(texts.offsets, raised.starts, "right")
        found.append(set(zip(owners.tolist(), raised.flags.tolist(), strict=True)))
    assert len(found[0] & found[1]) > 0.9 * len(found[0] | found[1])
