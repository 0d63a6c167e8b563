"""`bayesbook record` changes outputs, and loses nothing."""

import os
import resource

import pytest

from bayesbook.site.course.record import record
from bayesbook.site.errors import BookError
from bayesbook.site.source.settings import Limits


@pytest.fixture
def write(book):
    return lambda text, name="it": book.write(f"examples/one/{name}.pycon", text)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            ">>> for n in 1, 2:\n...     print(n, '', sep='\\n')\nold\n\n>>> a = 1\n>>> print(a)",
            ">>> for n in 1, 2:\n...     print(n, '', sep='\\n')\n1\n<BLANKLINE>\n2\n<BLANKLINE>\n"
            "\n>>> a = 1\n>>> print(a)\n1\n",
        ),
        (">>> # A note\n>>>\n>>> print(1)  \n>>>\n", ">>> # A note\n>>>\n>>> print(1)  \n1\n>>>\n"),
        (">>> print('a', 'b', sep='\\r')\n", ">>> print('a', 'b', sep='\\r')\na\nb\n"),
        (">>> print(1)\n... print(2)\n", ">>> print(1)\n... print(2)\n1\n2\n"),
        ("\ufeff>>> print(1)\r\n", "\ufeff>>> print(1)\r\n1\r\n"),
    ],
)
def test_recording_replaces_outputs_and_nothing_else(write, workers, before, after):
    path = write(before)
    path.chmod(0o640)
    assert record(path, workers, Limits())
    assert (path.read_bytes().decode(), path.stat().st_mode & 0o777) == (after, 0o640)
    assert not record(path, workers, Limits())


@pytest.mark.parametrize(
    "text",
    [
        ">>> print(1)\n2\n>>> 1 / 0\n",
        ">>> print('>>> 1')\n",
        ">>> 1 + 1\n2\n",
        ">>> input()\n",
        ">>> a = 1\nb = 2\n",
        ">>> print(1)\n1\n# A note\n",
    ],
)
def test_a_recording_that_fails_leaves_the_file_alone(write, workers, text):
    path = write(text)
    with pytest.raises(BookError):
        record(path, workers, Limits())
    assert path.read_text() == text


def test_lines_saved_while_it_runs_are_kept(write, workers):
    path = write("")
    text = f">>> print(open({str(path)!r}, 'a', buffering=1).write('>>> new = 1\\n'))\n"
    write(text)
    with pytest.raises(BookError, match=r"saved meanwhile|changed while it ran"):
        record(path, workers, Limits())
    assert path.read_text() == text + ">>> new = 1\n"


def test_a_full_disk_leaves_the_file_whole(book, write):
    path = write(text := ">>> print('x' * 9000)\n")
    full = book.command(
        "record",
        path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # Or Python's own would be cut short.
    )
    assert "The file is unchanged" in full.stderr
    assert path.read_text() == text
    assert sorted(file.name for file in path.parent.iterdir()) == ["it.pycon", "sum.pycon"]


def test_the_command_takes_only_the_files_named_with_the_courses_data_and_limits(book, write):
    book.write("data/a.csv", "7")
    book.configure(limits={"characters": 5})
    named = write(">>> print(open('data/a.csv').read())\n", "named")
    long, other = write(">>> print(10**9)\n", "long"), write(">>> print(8)\n", "other")
    result = book.command("record", long, named)
    assert (result.returncode, "long.pycon:1: this printed more" in result.stderr) == (1, True)
    assert (named.read_text()[-3:], other.read_text()) == ("\n7\n", ">>> print(8)\n")
