"""Derive data/flags/model.npz from the comments and phrases in data/starter and data/flags."""

import numpy as np

from graphnlp.flags.fitting import fit, read_examples, training_files
from graphnlp.flags.model import PATH

if __name__ == "__main__":
    np.savez(PATH, **fit(read_examples(training_files())).sections())
