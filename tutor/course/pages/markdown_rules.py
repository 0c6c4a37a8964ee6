"""A plugin for mistune, where it reads Markdown otherwise than JupyterLab does."""

import re
from typing import Any

from mistune import BlockParser, BlockState, Markdown
from mistune.plugins.table import table
from mistune.plugins.url import parse_url_link

_DASHES = r" *:?-+:? *"
_TABLE = (
    r"^ {0,3}(?P<table_head>(?=\S).*\|.*)\n"
    rf" *(?P<table_rule>(?=.*\|)\|?{_DASHES}(?:\|{_DASHES})*(?:\|[ \t]*)?)(?:\n|\Z)"
    r"(?P<table_rows>(?:(?! *(?:#+ |>|```)).*\|.*(?:\n|\Z))*)"
)
SITE = r"www\.(?<![\w./@-]www\.)[\w-]+\."  # an address that is typed without its https://
_TO_ITS_END = r"""[^\s<]*[^\s<.,:;!?*_~"')\]]"""  # short of punctuation, and of what closes a bold
_ALIGNMENTS = {":-": "left", "-:": "right", "::": "center"}


def _cells(line: str) -> list[str]:
    """The bar at either end may be left out."""
    inside = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
    return [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", inside)]


def _row(line: str, rule: list[str], head: bool) -> list[dict[str, Any]]:
    """It is filled out, or cut, to the table's width."""
    alignments = [_ALIGNMENTS.get(dashes[0] + dashes[-1]) for dashes in rule]
    return [
        {"type": "table_cell", "text": text, "attrs": {"align": align, "head": head}}
        for text, align in zip(_cells(line) + [""] * len(rule), alignments, strict=False)
    ]


def _table(_parser: BlockParser, found: re.Match[str], state: BlockState) -> int | None:
    """Mistune's own gives up the whole table for one row that lacks a cell or a bar."""
    rule = _cells(found["table_rule"])
    if len(_cells(found["table_head"])) != len(rule):
        return None
    lines = filter(None, found["table_rows"].split("\n"))
    rows = [{"type": "table_row", "children": _row(line, rule, head=False)} for line in lines]
    head = {"type": "table_head", "children": _row(found["table_head"], rule, head=True)}
    body = {"type": "table_body", "children": rows}
    state.append_token({"type": "table", "children": [head, body]})
    return found.end()


def _quotation(parser: BlockParser, found: re.Match[str], state: BlockState) -> int:
    """Mistune reads a list that touches it, and the block after that, and then misplaces it."""
    start = len(state.tokens)
    end = parser.parse_block_quote(found, state)
    if len(state.tokens) > start + 2:
        state.tokens.insert(start, state.tokens.pop(-2))
    return end


def jupyter_rules(md: Markdown) -> None:
    table(md)  # for its drawing
    md.inline.register("url_link", "https?://" + _TO_ITS_END, parse_url_link)
    md.inline.register("site", SITE + _TO_ITS_END, parse_url_link)
    parser = md.block
    parser.rules.remove("nptable")
    parser.register("table", _TABLE, _table)
    parser.register("block_quote", None, _quotation)
    for rules in (parser.block_quote_rules, parser.list_rules):
        parser.insert_rule(rules, "table", before="paragraph")
