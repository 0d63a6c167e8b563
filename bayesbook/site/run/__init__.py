"""The second stage: the book's code, run in processes of its own."""
