"""A person's text as HTML: its Markdown and $formulas$ are set, and any HTML in it stays text."""

import html
import re
from collections.abc import Sequence, Set
from functools import cache, lru_cache
from xml.etree.ElementTree import Element

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

LONGEST_FORMULA = 500  # characters
ATTRIBUTES = {"mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "columnalign"}
FORMULA = re.compile(
    r"\$\$([^$]{1,999})\$\$|\$([^$\n]{1,999})\$(?!\d)"
    r"|\\{1,2}\((.{1,999}?)\\{1,2}\)|\\{1,2}\[(.{1,999}?)\\{1,2}\]"
)
# Markdown would take the stars in m*g*h and v**2 for emphasis, and drop them.
ARITHMETIC = re.compile(r"(?<=[\w)])\*{1,2}(?=[\w(])")


@lru_cache(1000)  # The pages are written again at each mark that is typed.
def typeset(text: str) -> Markup:
    """A line or a paragraph.

    >>> print(typeset("<b> is `a<b`, *not* m*g*h or $v^2$"))
    &lt;b&gt; is <code translate="no">a&lt;b</code>, <em>not</em> m*g*h or <math><mrow><msup><mi>v</mi><mn>2</mn></msup></mrow></math>
    """  # noqa: E501
    return Markup(parser().renderInline(text).replace("<br />\n", "\n"))


@lru_cache(1000)
def typeset_blocks(text: str) -> Markup:
    """A whole answer, with its paragraphs, lists and tables."""
    return Markup(parser().render(text))


@cache
def parser() -> MarkdownIt:
    """Tags, links and pictures stay as they were typed, so a page loads and leads nowhere."""
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    markdown.disable(["link", "image", "autolink", "reference"])
    markdown.inline.ruler.before("escape", "mathematics", mathematics)
    markdown.add_render_rule("code_inline", code)
    return markdown


def code(renderer: object, tokens: Sequence[Token], place: int, *_: object) -> str:
    return f'<code translate="no">{escape(tokens[place].content)}</code>'


def mathematics(state: StateInline, silent: bool) -> bool:
    """The parser's rule for a formula, or for a star that is arithmetic."""
    found = FORMULA.match(state.src, state.pos, state.posMax)
    found = found or ARITHMETIC.match(state.src, state.pos, state.posMax)
    if found and not silent:
        mathml_text = formula(found[found.lastindex]) if found.lastindex else None
        state.push("html_inline", "", 0).content = str(mathml_text or escape(found[0]))
    state.pos = found.end() if found else state.pos
    return bool(found)


def formula(latex: str, allowed: Set[str] = ATTRIBUTES) -> Markup | None:
    """MathML, which a browser draws with no script. None if the formula cannot be read."""
    from latex2mathml.converter import convert_to_element  # Most pages have no formula.

    if len(latex) > LONGEST_FORMULA or re.search(r"\\(def|let|(re)?new|Declare)", latex):
        return None  # A macro that repeats itself could fill the memory.
    try:
        return mathml(convert_to_element(latex), allowed)
    except Exception:  # It has a different error for each way of going wrong.
        return None


def mathml(element: Element, allowed: Set[str]) -> Markup:
    """The converter's own writer leaves the inside of \\text{...} unescaped, and allows links."""
    kept = [(name, value) for name, value in element.attrib.items() if name in allowed]
    attributes = Markup().join(Markup(' {}="{}"').format(*each) for each in kept)
    children = Markup().join(mathml(child, allowed) for child in element)
    inside = escape(html.unescape(element.text or "")) + children
    return Markup("<{0}{1}>{2}</{0}>").format(element.tag, attributes, inside)
