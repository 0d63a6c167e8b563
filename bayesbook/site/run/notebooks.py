"""Running a notebook's cells in a Jupyter kernel of this same Python."""

import json
import logging
import math
import mimetypes
import os
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from bayesbook.site.errors import BookError
from bayesbook.site.run.inputs import among_copies, outside
from bayesbook.site.run.process import Task
from bayesbook.site.source.documents import Step
from bayesbook.site.source.settings import Limits

# An output of this type maps each language to an SVG.
FIGURE = "application/vnd.bayesbook.figure+json"
# The only output of a cell that failed for want of a withheld solution.
WITHHELD = {"output_type": "withheld"}
KERNEL = "__import__('bayesbook.site.run.kernel').site.run.kernel"
ANSI = re.compile(r"\x1b\[[\d;]*m")
STARTS, START = 3, 60  # Tries and seconds: a kernel may fail to start on a busy machine.
PICTURES = 500  # A cell may draw this many times what it may print.


def files_for(steps: Sequence[Step], near: Mapping[str, Path]) -> dict[str, Path]:
    """The files to copy for the cells: all near them, but for those that they cannot be after."""
    code = "".join(step.code for step in steps)

    def is_wanted(name: str) -> bool:
        is_video = (mimetypes.guess_type(name)[0] or "").startswith("video/")
        is_above = name.startswith("../")
        return (not is_video or name.rpartition(".")[2] in code) and (not is_above or ".." in code)

    return {name: path for name, path in near.items() if is_wanted(name)}


def notebook_task(
    path: Path,
    steps: Sequence[Step],
    files: Mapping[str, Path],
    labels: Mapping[str, dict[str, str]],
    limits: Limits,
) -> Task:
    # Each cell's time is kept by the kernel's client. This limit is for a client that hangs.
    count = len(steps) + STARTS * math.ceil(2 * START / limits.seconds)
    work = partial(_run, path, steps, files, labels, limits)
    return Task(work, path, "", limits, count)


def _run(
    path: Path,
    steps: Sequence[Step],
    files: Mapping[str, Path],
    labels: Mapping[str, dict[str, str]],
    limits: Limits,
) -> dict[str, Any]:
    """Each step's outputs as Jupyter stores them, the `files` opened, and what else was read."""
    with among_copies(files) as scratch:
        # None of the author's own profiles or start-up files.
        for variable in "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR":
            os.environ[variable] = str(scratch)
        for _ in range(STARTS):
            client = _Client(steps, labels, limits, scratch)
            if outputs := client.run():
                break
        else:
            raise BookError(f"{path}: Jupyter's kernel did not start: {client.trouble}")
        _, *shown, last = outputs
        read = last[-1]["data"]["application/json"]
        opened = [name for name in files if str(Path(name).resolve()) in read]
    return {
        "outputs": [_public(step, cell) for step, cell in zip(steps, shown, strict=True)],
        "opened": opened,
        "read": outside(read, scratch),
    }


def _public(step: Step, outputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    if {"remove-cell", "remove-output"}.intersection(step.tags):
        return []
    if "raises-exception" not in step.tags and any("ename" in output for output in outputs):
        return [WITHHELD]
    kept = []
    for output in outputs:
        if output["output_type"] == "error":  # Its traceback would quote removed cells.
            output["traceback"] = [f"{output['ename']}: {output['evalue']}"]
        if f"remove-{output.get('name')}" not in step.tags:
            kept.append(output)
    return kept


class _Client:
    """One try at running the cells."""

    def __init__(
        self, steps: Sequence[Step], labels: object, limits: Limits, scratch: Path
    ) -> None:
        import nbclient
        from jupyter_client.kernelspec import KernelSpecManager
        from jupyter_client.manager import AsyncKernelManager
        from nbformat import v4

        self.steps, self.limits, self.trouble = steps, limits, ""
        self.index = self.printed = self.drawn = 0
        sources = [f"{KERNEL}.begin({labels!r}, {FIGURE!r})", *(s.code for s in steps)]
        tags = [(), *(s.tags + ("raises-exception",) * s.after_gap for s in steps), ()]
        new_cell: Any = v4.new_code_cell
        cells = [
            new_cell(source, metadata={"tags": list(own)})
            for source, own in zip([*sources, f"{KERNEL}.end()"], tags, strict=True)
        ]
        # Sockets in a folder of the kernel's own cannot clash with another's, as ports can.
        local = {"transport": "ipc", "ip": str(scratch / "k")} if os.name == "posix" else {}
        quiet = logging.Logger("kernel", logging.CRITICAL)
        this_python = KernelSpecManager(kernel_dirs=[], log=quiet)
        client: Any = nbclient.NotebookClient(
            v4.new_notebook(cells=cells),  # type: ignore[no-untyped-call]
            km=AsyncKernelManager(kernel_spec_manager=this_python, log=quiet, **local),
            timeout_func=lambda cell: START if cell is cells[0] else max(1, round(limits.seconds)),
            coalesce_streams=True,
            record_timing=False,
            shutdown_kernel="immediate",
            on_cell_start=self._start,
            log=quiet,
        )
        self.client, self._process = client, client.process_message
        client.process_message = self._count

    def _start(self, *, cell: object, cell_index: int) -> None:
        self.index, self.printed, self.drawn = cell_index, 0, 0

    def _count(self, message: dict[str, Any], *arguments: object) -> object:
        content = message["content"]
        self.printed += len(content.get("text", ""))
        self.drawn += len(json.dumps(content["data"])) if "data" in content else 0
        if max(self.printed, self.drawn / PICTURES) > self.limits.characters:
            # The client would go on waiting for a cell that never ends, whatever is raised here.
            self.trouble = f"{self._where()}: {self.limits.exceeded('characters')}"
            self.client.km.provisioner.process.kill()
            raise BookError(self.trouble)
        return self._process(message, *arguments)

    def _where(self) -> str:
        return self.steps[min(max(self.index, 1), len(self.steps)) - 1].where

    def run(self) -> list[list[dict[str, Any]]] | None:
        """Every cell's outputs, or nothing if the kernel did not get as far as the author's."""
        from nbclient.exceptions import CellExecutionError, CellTimeoutError

        try:
            notebook = self.client.execute(cleanup_kc=True)
        except CellExecutionError as error:
            trace = ANSI.sub("", error.traceback).strip()
            raise BookError(f"{self._where()}: {trace}") from None
        except (CellTimeoutError, RuntimeError, OSError) as error:
            if self.index == 0:
                self.trouble = str(error)
                return None
            late = isinstance(error, CellTimeoutError)
            cause = self.limits.exceeded("seconds") if late else "Python crashed in this cell."
            raise BookError(self.trouble or f"{self._where()}: {cause}") from None
        return json.loads(json.dumps([cell.outputs for cell in notebook.cells]))  # type: ignore[no-any-return]
