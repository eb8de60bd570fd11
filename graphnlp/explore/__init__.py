"""Looking into a graph: its phrases, the comments behind them, subgraphs and feature matrices."""
