"""What is stored of players: their devices, links, results, friends and notices.

Each function takes a connection, and so can be one part of its caller's transaction.
"""
