"""What the definitions lean on: input checks, printing, fast paths and far tails.

Nothing here is needed to follow the book, and any of it may change from release to release.
"""
