// The statements that make, and drop, every index that no constraint owns.
SHOW INDEXES YIELD name, createStatement, owningConstraint WHERE owningConstraint IS NULL
RETURN createStatement, "DROP INDEX `" + replace(name, "`", "``") + "`" AS dropStatement
