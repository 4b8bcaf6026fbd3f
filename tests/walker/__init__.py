"""A seeded random walker: it presses whatever the page offers, and checks the page at each step."""
