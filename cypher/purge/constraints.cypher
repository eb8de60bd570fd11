// The statements that make every constraint, with the index behind it.
SHOW CONSTRAINTS YIELD createStatement
RETURN createStatement
