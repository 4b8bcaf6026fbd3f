"""22 Apples on paper: the set to cut out, its rules sheet, and puzzles."""
