"""Users' files: reading their rows and columns, and writing them back."""
