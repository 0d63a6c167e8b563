# On every push, builds the course and sends the site alone to a second, public repository, so
# that this one can stay private with its solutions. The book's guide to teaching has the steps.
name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

env:
  NO_MKDOCS_2_WARNING: "1"

jobs:
  publish:
    if: vars.SITE_REPOSITORY != ''
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python -m pip install -r requirements.txt
      - env:
          SITE: https://x-access-token:${{ secrets.SITE_TOKEN }}@github.com/${{ vars.SITE_REPOSITORY }}
        run: git remote add site "$SITE"
      - run: mkdocs gh-deploy --strict --remote-name site --no-history
