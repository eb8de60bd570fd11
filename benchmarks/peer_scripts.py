"""What a user of fastText or scikit-learn would write. Each imports only what it needs."""

import csv
import json
import sys
from itertools import islice
from pathlib import Path


def classify(model, source, target):
    import fasttext

    model = fasttext.load_model(model)
    with Path(source).open(newline="") as lines, Path(target).open("w", newline="") as output:
        reader, writer = csv.reader(lines), csv.writer(output)
        writer.writerow([*next(reader), "predicted", "probability"])
        while rows := list(islice(reader, 50_000)):
            verdicts = model.predict([row[0].lower().replace("\n", " ") for row in rows])
            for row, labels, shares in zip(rows, *verdicts, strict=True):
                writer.writerow([*row, labels[0].removeprefix("__label__"), shares[0]])


def train_fasttext(lines, target, options):
    import fasttext

    fasttext.train_supervised(lines, verbose=0, **json.loads(options)).save_model(target)


def train_svc(source):
    import pandas as pd
    from peers import tfidf_svc

    rows = pd.read_csv(source, keep_default_na=False)
    tfidf_svc().fit(rows["text"], rows["label"])


SCRIPTS = {"classify": classify, "train-fasttext": train_fasttext, "train-svc": train_svc}
SCRIPTS[sys.argv[1]](*sys.argv[2:])
