// Wait until one index is filled, whatever other people's are doing.
CALL db.awaitIndex($name)
