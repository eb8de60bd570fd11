// How many transactions are open, apart from this one.
SHOW TRANSACTIONS YIELD transactionId
RETURN count(*) - 1 AS others
