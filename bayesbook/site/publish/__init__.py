"""The last stage: the files of the site, and the PDF."""
