"""What builds the book. A page goes one way, and each stage imports only those before it.

source/   reads settings, pages, notebooks, examples and catalogs into frozen values
run/      runs their code, in processes of its own
render/   makes HTML from a page and what its code gave
publish/  decides which files the site has, and writes what is not a page

`build.py` takes a book through the four, and `mkdocs/` lets MkDocs drive it.
"""
