import pytest

from graphnlp.text.reader import Reader
from graphnlp.text.settings import text_settings
from graphnlp.text.texts import Texts
from graphnlp.text.vocabulary import Vocabulary


@pytest.fixture(scope="session")
def read():
    """A text's forms, or its roots, without the boundaries around it."""

    def read(text, *, roots_of=False, known=(), **settings):
        vocabulary = Vocabulary()
        if known:
            reader = Reader(text_settings(**settings), vocabulary)
            reader.read(Texts.of(known))
            vocabulary = Vocabulary(reader.words, reader.forms, list(known))
        reader = Reader(text_settings(**settings), vocabulary)
        tokens = reader.read(Texts.of([text]))
        names, numbers = (reader.words, tokens.words) if roots_of else (reader.forms, tokens.forms)
        return " ".join(names[number] for number in numbers[1:-1])

    return read
