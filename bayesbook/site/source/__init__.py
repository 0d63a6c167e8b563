"""The first stage: an author's files, read into frozen values."""
