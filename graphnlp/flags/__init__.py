"""The shipped model that finds comments which need action, whatever their label."""
