"""The Duet for PettingZoo and OpenSpiel."""
