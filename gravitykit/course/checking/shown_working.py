"""How a verdict's working looks, as text and as HTML. `working/margin.py` makes its rows."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

Rows = Sequence[Mapping[str, Any]]

GRID = "display:grid;grid-template-columns:max-content 1fr;gap:0 .8em;margin:.3em 0"
CODE = "font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere"
MARGIN = "margin:0 0 .35em 1em;padding-left:.6em;border-left:2px solid #e08214;font-style:italic"
MARK = "background:#e0821455;color:inherit;font-weight:bold"


def as_text(working: Mapping[str, Any]) -> list[str]:
    """Only the short form."""
    lines = []
    for row in working.get("short", []):
        indent = "    " * row["depth"]
        lines.append(f"{row['number'] or '':>4}  {indent}{row['code']}")
        lines += [f"{'':8}{indent}| {each}" for each in row["sums"]]
    return [f"{working['title']}:", *lines] if lines else []


def as_html(working: Mapping[str, Any]) -> str:
    short, full, html = working.get("short"), working.get("full"), ""
    if short:
        html += f'<div style="margin-top:.7em"><strong>{escape(working["title"])}</strong></div>'
        html += table(short)
    if full:
        words = escape("More of the working" if short else working["title"])
        summary = f'<summary style="cursor:pointer">{words}</summary>'
        html += f'<details style="margin-top:.3em">{summary}{table(full)}</details>'
    return html and f'<div class="gravitykit-working tex2jax_ignore mathjax_ignore">{html}</div>'


def table(rows: Rows) -> str:
    cells = []
    for row in rows:
        sums = "".join(f'<div style="{MARGIN}">{escape(each)}</div>' for each in row["sums"])
        cells.append(
            f'<span style="text-align:right">{row["number"] or ""}</span>'
            f'<div style="padding-left:{2 * row["depth"]}em">'
            f"<div>{marked(row['code'], row.get('mark', ''))}</div>{sums}</div>"
        )
    return f'<div translate="no" style="{GRID};{CODE}">{"".join(cells)}</div>'


def marked(code: str, span: Sequence[int]) -> str:
    if not span:
        return escape(code)
    before, term, after = map(escape, (code[: span[0]], code[span[0] : span[1]], code[span[1] :]))
    return f'{before}<mark style="{MARK}">{term}</mark>{after}'
