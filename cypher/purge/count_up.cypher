// Commit some transactions that leave nothing behind. One that changes nothing gets no number.
UNWIND range(1, 50) AS i
CALL () { CREATE (node) RETURN node } IN TRANSACTIONS OF 1 ROW
CALL (node) { DELETE node } IN TRANSACTIONS OF 1 ROW
