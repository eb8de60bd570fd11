"""What a graph gives to other tools: phrases, subgraphs, features and label similarity."""
