"""`scipy.special`, imported on first use: it takes longer to load than all the rest."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    globals()[name] = function = getattr(import_module("scipy.special"), name)
    return function
