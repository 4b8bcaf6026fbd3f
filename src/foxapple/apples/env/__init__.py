"""22 Apples for PettingZoo and OpenSpiel."""
