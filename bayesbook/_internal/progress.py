"""One line on a terminal that says how far a long run has got."""

import sys
import time
from typing import Self

PATIENCE = 1.0  # Seconds before anything is shown.


class Progress:
    def __init__(self) -> None:
        self._due, self._width = time.monotonic() + PATIENCE, 0

    def __enter__(self) -> Self:
        return self

    def show(self, stage: str, share: float | None = None) -> None:
        if time.monotonic() >= self._due and sys.stderr is not None and sys.stderr.isatty():
            self._due = time.monotonic() + 0.2
            self._write(f"Sampling: {stage}" + ("" if share is None else f", {share:.0%}"))

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        print(f"\r{text:{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)
