"""An example as a doctest: statement by statement, on the standard runner."""

import __future__

import ast
import doctest
import sys
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from bayesbook.site.run.examples import compare, failure, figures_of
from bayesbook.site.run.inputs import among_copies
from bayesbook.site.run.scripts import Output
from bayesbook.site.source.examples import Example, Statement, as_recorded
from bayesbook.site.source.settings import Limits


class _Runner(doctest.DocTestRunner):
    """Keeps what each statement prints, and stops at the first that raises."""

    def __init__(self, owners: dict[int, Statement], limits: Limits) -> None:
        super().__init__(verbose=True)  # Or `report_start` is not called.
        self.owners, self.limits = owners, limits
        self.printed = dict.fromkeys(owners.values(), "")

    def report_start(self, out: Any, test: doctest.DocTest, example: doctest.Example) -> None:
        if example is test.examples[0]:
            sys.displayhook = lambda value: None  # A script shows only what it prints.
            sys.stdout = Output(sys.stdout.write, self.limits)

    def report_success(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str
    ) -> None:
        self.printed[self.owners[id(example)]] += got

    report_failure = report_success

    def report_unexpected_exception(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        raise failure(self.owners[id(example)], exc_info[1], self.limits)


def _one_by_one(source: str) -> Iterator[str]:
    """A script may have several statements after one prompt, or none. A doctest has one."""
    try:
        nodes = ast.parse(source).body
    except SyntaxError:
        yield source
        return
    lines = source.split("\n")
    cuts = [a.end_lineno for a, b in pairwise(nodes) if b.lineno > (a.end_lineno or 0)]
    for start, end in pairwise([0, *cuts, None]) if nodes else ():
        yield "\n".join(lines[start:end])


def printed_by(example: Example, data: Mapping[str, Path], limits: Limits) -> list[str]:
    """What each of the file's own statements prints now."""
    pieces = [
        (doctest.Example(source, statement.recorded), statement)
        for _, statement in example.located()
        for source in _one_by_one(statement.source)
    ]
    runner = _Runner({id(piece): statement for piece, statement in pieces}, limits)
    examples, names = [piece for piece, _ in pieces], {"__name__": "__main__"}
    future = "".join(s for s in example.script.split("\n") if s.startswith("from __future__"))
    flags = __future__.annotations.compiler_flag * ("annotations" in future)
    with among_copies(data), figures_of(example):
        test = doctest.DocTest(examples, names, example.path.stem, str(example.path), 0, None)
        runner.run(test, compileflags=flags)
    printed = {statement: as_recorded(text) for statement, text in runner.printed.items()}
    for _, statement in example.uses.located() if example.uses else ():
        compare(statement, printed.get(statement, ""))
    return [printed.get(statement, "") for statement in example.statements]
