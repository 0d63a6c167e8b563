"""Which cells of a notebook would give away a withheld solution by printing what it made."""

import ast
import re
from collections.abc import Iterable, Iterator

TIMED = re.compile(r"(?m)^( *)%%?time(?:it)? ?")
MAGIC = re.compile(r"(?m)^( *)[%!].*")
# Methods that change the object that they are called on.
CHANGES = {"add", "append", "extend", "fit", "insert", "setdefault", "sort", "update"}


def tainted(cells: Iterable[tuple[str, bool]]) -> Iterator[bool]:
    """For each cell's code, and whether it is withheld: does it use what withheld code made?

    >>> cells = [("a = 2", True), ("b = a", False), ("a = 1; a", False), ("print(b)", False)]
    >>> list(tainted(cells))
    [True, True, False, True]
    """
    secrets: set[str] = set()
    anything = False
    for code, withheld in cells:
        uses = withheld
        try:
            statements = ast.parse(MAGIC.sub(r"\1pass", TIMED.sub(r"\1", code))).body
        except SyntaxError:
            # With no telling what it reads or makes, take it to read and make everything.
            statements, uses = [], withheld or bool(secrets)
            anything |= uses
        for statement in statements:
            read, made = _names(statement)
            if withheld or read & secrets:
                uses = True
                secrets |= made
            else:
                secrets -= made - read
        yield uses or anything


def _names(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The names that a statement reads from earlier ones, and those that it binds or changes."""
    read, made, own = set(), set(), set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Load()):
                read.add(name)
            case ast.AugAssign(ast.Name(name)):
                read.add(name)
            case ast.Name(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                made.add(name)
            case ast.Subscript(target, ctx=ast.Store()) | ast.Attribute(target, ctx=ast.Store()):
                made |= _identifiers(target)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), method))) if method in CHANGES:
                made.add(name)
            case ast.For(target) | ast.comprehension(target):
                own |= _identifiers(target)
            case ast.arg(name):
                own.add(name)
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return read - own - made, {statement.name}
    return read - own, made


def _identifiers(node: ast.AST) -> set[str]:
    return {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
