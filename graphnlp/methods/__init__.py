"""Ways to get from a comment to a verdict, one file each."""
