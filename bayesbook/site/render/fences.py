"""Fenced code: which fences Markdown can be left to set, and in what form."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bayesbook.site.errors import BookError
from bayesbook.site.source.blocks import Block

LISTED = ("python", "pycon", "r", "sh", "yaml", "toml", "text")
# Fences that Mermaid, MyST or Quarto would draw or run.
FOREIGN = re.compile(r"mermaid|\{(?!math\})[\w-]+(\}|$|,| [^=]*\})")
OPTIONS = re.compile(r"""\{.*\}|\S*( +\w+=("[^"]*"|'[^']*'))*( *\{.*\})?""")


def refuse_foreign(blocks: Iterable[Block]) -> None:
    problems = [
        f"{block.where}: a fence marked {block.options['info']} is not drawn or run here. Show a"
        " diagram as a picture and a box with !!!, set a task with @exercise, and run code in a"
        ' notebook or with exec="on".'
        for block in blocks
        if block.kind == "code" and FOREIGN.match(block.options["info"])
    ]
    if problems:
        raise BookError(*problems)


def margin(fence: Block) -> str:
    """What puts the fence inside a list, a box or a quotation."""
    return re.split("[`~]", fence.text, maxsplit=1)[0]


def is_listing(fence: Block) -> bool:
    """Whether it is plain enough to get the look and the copy button of an example."""
    return fence.options["info"] in LISTED and not margin(fence)


def for_markdown(block: Block) -> Block:
    """superfences wants both ends alike, and no word after the language but its own options."""
    if block.kind != "code":
        return block
    info, (first, *inside) = block.options["info"], block.text.split("\n")
    if info.strip("{}") == "math":
        lines = f"$$\n{block.options['content']}$$".split("\n")
        return replace(block, text="\n".join(margin(block) + line for line in lines))
    opening = first[: first.rfind(info)].rstrip()
    known = info if OPTIONS.fullmatch(info) else info.split()[0]
    inside = inside[: block.options["content"].count("\n")]
    return replace(block, text="\n".join([opening + known, *inside, opening]))
