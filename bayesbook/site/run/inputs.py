"""The files that running code reads: copies of them to work among, and a note of the rest."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager, suppress
from importlib.util import source_from_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

Signature = list[int] | None

_watching: list[dict[str, Signature]] = []  # An audit hook cannot be removed, so there is one.


def signature(path: str | Path) -> Signature:
    """Changes whenever the file does, and costs nothing however large it is."""
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


@contextmanager
def among_copies(files: Mapping[str, Path]) -> Iterator[Path]:
    """Work in a new folder, so that code can neither spoil these files nor leave any behind."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Deep enough that "../data.csv" is still inside.
        depth = max((name.count("../") for name in files), default=0)
        here = Path(scratch, *["in"] * (depth + 1))
        here.mkdir(parents=True)
        for name, source in files.items():
            (here / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, here / name)
        with chdir(here):
            yield Path(scratch).resolve()


def watch_reading() -> dict[str, Signature]:
    """From now until the next call, note each module, file and folder that is read, as it is."""
    if not _watching:
        sys.addaudithook(_note)
    _watching[:] = [{}]
    return _watching[0]


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        if arguments[2] & (os.O_WRONLY | os.O_RDWR):
            return
    elif event not in ("os.listdir", "os.scandir") or arguments[0] in sys.path:
        return
    if isinstance(arguments[0], str | os.PathLike):
        path = os.path.abspath(arguments[0])  # noqa: PTH100
        with suppress(ValueError):
            path = source_from_cache(path)
        if path not in _watching[0] and not path.startswith(("/dev/", "/proc/", "/sys/")):
            _watching[0][path] = signature(path)


def outside(read: Mapping[str, Signature], scratch: Path) -> dict[str, Signature]:
    return {path: seen for path, seen in read.items() if not path.startswith(str(scratch))}
