"""Builds the offline app. `python run.py site DIR` installs what it needs and runs this."""
