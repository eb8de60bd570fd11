"""What Python users call, and what the command line and the web service call in turn."""
