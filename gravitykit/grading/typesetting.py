"""A person's text as HTML: its `code`, **bold** and $formulas$ are set, and all else stays text."""

import html
import re
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

LONGEST_FORMULA = 500  # characters
SPECIAL = re.compile(
    r"`(?P<code>[^`]+)`|\$\$(?P<a>[^$]+)\$\$|(?<!\\)\$(?P<b>[^$\n]+)\$(?!\d)"
    r"|\\{1,2}\((?P<c>.+?)\\{1,2}\)|\\{1,2}\[(?P<d>.+?)\\{1,2}\]|(?<!\S)\*\*(?P<bold>\w[^*$`]*)\*\*"
)
ATTRIBUTES = {"mathvariant", "stretchy", "fence", "form", "accent", "linethickness", "columnalign"}


def typeset(text: str) -> Markup:
    """
    >>> typeset("<b> is `a<b`, and $v^2$")
    Markup('&lt;b&gt; is <code>a&lt;b</code>, and <math><mrow><msup><mi>v</mi><mn>2</mn></msup></mrow></math>')
    """  # noqa: E501
    parts, end = [], 0
    for found in SPECIAL.finditer(text):
        inner = found[found.lastgroup or 0]
        if found["code"] or found["bold"]:
            part = Markup("<code>{}</code>" if found["code"] else "<b>{}</b>").format(inner)
        else:
            part = formula(inner) or escape(found[0])
        parts += [escape(text[end : found.start()]), part]
        end = found.end()
    return Markup().join([*parts, text[end:]])


def formula(latex: str) -> Markup | None:
    """MathML, which a browser draws with no script. None if the formula cannot be read."""
    from latex2mathml.converter import convert_to_element  # Most pages have no formula.

    if len(latex) > LONGEST_FORMULA or re.search(r"\\(def|let|(re)?new|Declare)", latex):
        return None  # A macro that repeats itself could fill the memory.
    try:
        return mathml(convert_to_element(latex))
    except Exception:  # It has a different error for each way of going wrong.
        return None


def mathml(element: Element) -> Markup:
    """The converter's own writer leaves the inside of \\text{...} unescaped, and allows links."""
    kept = [(name, value) for name, value in element.attrib.items() if name in ATTRIBUTES]
    attributes = Markup().join(Markup(' {}="{}"').format(*each) for each in kept)
    inside = escape(html.unescape(element.text or "")) + Markup().join(map(mathml, element))
    return Markup("<{0}{1}>{2}</{0}>").format(element.tag, attributes, inside)
