"""What a character can find out about the others: rays, shots and neighbours."""
