// Nobody else is using the copy yet, so all its indexes can be waited for.
CALL db.awaitIndexes(3600)
