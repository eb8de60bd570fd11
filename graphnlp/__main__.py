"""`python -m graphnlp` is the `graphnlp` command."""

from graphnlp.cli.app import main

main()
