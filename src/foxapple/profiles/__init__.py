"""People across games: a profile on several devices, its friends, talk, and what waits for it.

A profile is a secret and what is stored under its hash. There are no accounts or passwords.
"""
