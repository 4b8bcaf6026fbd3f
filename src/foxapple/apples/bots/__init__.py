"""The rivals of 22 Apples, and the strategy that they share with the coach."""
