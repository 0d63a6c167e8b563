"""Matching a function's arguments with the names of parameters."""

import inspect
from collections.abc import Callable, Collection
from typing import Any

from bayesbook._internal.display import listing


def _arguments(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # Some built-in functions have no signature.
        return []


def required(function: Callable[..., Any]) -> list[str]:
    """The arguments that have no default."""
    return [
        argument.name
        for argument in _arguments(function)
        if argument.default is argument.empty
        and argument.kind not in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD)
    ]


def used(function: Callable[..., Any], names: Collection[str], who: str, what: str) -> list[str]:
    """Which of these names the function takes. It must need no others."""
    for name in required(function):
        if name not in names:
            raise ValueError(f"{who} takes {name!r}, which is not among {what}: {listing(names)}.")
    arguments = _arguments(function)
    if any(argument.kind is argument.VAR_KEYWORD for argument in arguments):
        return list(names)
    return [argument.name for argument in arguments if argument.name in names]
