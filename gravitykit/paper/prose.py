"""A cell of Markdown as HTML that runs no script, and carries its pictures and formulas itself."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup, escape

from gravitykit.course.notebook import Json
from gravitykit.files.text import read_bytes
from gravitykit.grading.typesetting import ATTRIBUTES, FORMULA, formula

LARGEST_PICTURE = 20_000_000  # bytes
ENVIRONMENT = re.compile(r"(?s)(\\begin\{(\w+\*?)\}.*?\\end\{\2\})")
KEPT_TAGS = re.compile(
    r"h[1-6r]|p|br|div|blockquote|pre|code|kbd|em|strong|[bius]|sub|sup|[uod]l|li|d[td]|img|details"
    r"|summary|table|thead|tbody|t[rhd]|math|m(row|[inos]|text|space|style|padded|frac|sqrt|root)"
    r"|m(sub|sup|subsup|under|over|underover|table|tr|td|phantom|enclose)"
)
KEPT_IN_FORMULAS = ATTRIBUTES | {"width", "displaystyle", "scriptlevel", "minsize", "maxsize"}
KEPT_ATTRIBUTES = KEPT_IN_FORMULAS | {"src", "alt", "start", "colspan", "rowspan"}
UNSEEN = "script, style, template, iframe, object, svg, [hidden]"
HIDING = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")


class Block(NamedTuple):
    """A heading, a paragraph, a table or the like. A fold is a "details", with its `summary`."""

    tag: str
    html: Markup
    text: str
    summary: str = ""


def blocks_of(source: str, cell: Json, folder: Path) -> Iterator[Block]:
    """A fold that is inside something else comes out after it."""
    page = BeautifulSoup(parser().render(source), "html.parser")
    clean(page)
    for image in page.select("img"):
        link = str(image.get("src", ""))
        image["src"] = address(link, cell, folder)
        if not image["src"]:
            image.replace_with(f"[The picture {Path(unquote(link)).name} is missing.]")
    for paragraph in page.select("p:has(> math)"):
        if len(paragraph.contents) == 1:
            paragraph.select("math")[0]["display"] = "block"
    for part in list(page.children):
        if not isinstance(part, Tag):
            if text := part.get_text().strip():
                yield Block("p", Markup("<p>{}</p>").format(text), text)
            continue
        folds = [part] if part.name == "details" else list(folds_out_of(part))
        if part.name != "details":
            yield Block(part.name, Markup(part), part.get_text().strip())
        yield from map(unfolded, folds)


def folds_out_of(part: Tag) -> Iterator[Tag]:
    while fold := part.select_one("details"):
        yield fold.extract()


def unfolded(fold: Tag) -> Block:
    heading = fold.select_one("summary")
    summary = heading.extract().get_text().strip() if heading else ""
    for inner in fold.select("details"):  # such as the answer, inside the last hint
        inner["open"], summary = "", "Answer"
    return Block("details", Markup(fold.decode_contents()), fold.get_text().strip(), summary)


def clean(page: BeautifulSoup) -> None:
    """Take out what a notebook would not show, and all that could run or lead anywhere."""
    hidden = [tag for tag in page.select("[style]") if HIDING.search(str(tag["style"]))]
    comments = [each for each in page.descendants if type(each) not in (Tag, NavigableString)]
    for each in [*page.select(UNSEEN), *hidden, *comments]:
        each.extract()
    for tag in page.select("*"):
        tag.attrs = {name: value for name, value in tag.attrs.items() if name in KEPT_ATTRIBUTES}
        if not KEPT_TAGS.fullmatch(tag.name):
            tag.unwrap()
    page.smooth()


def address(link: str, cell: Json, folder: Path) -> str:
    """A picture itself in place of its link, unless it is on the web. Empty if it is missing."""
    if re.match(r"https?://|data:image/", link):
        return link
    name = unquote(link)
    if name.startswith("attachment:"):
        return picture_in(cell.get("attachments", {}).get(name.removeprefix("attachment:"), {}))
    kind, path = mimetypes.guess_type(name)[0] or "", folder / name
    is_picture = kind.startswith("image/") and path.is_file()
    return as_link(kind, read_bytes(path, LARGEST_PICTURE)) if is_picture else ""


def picture_in(bundle: Json) -> str:
    """The picture in an attachment or an output, as a link that holds it. Empty if it has none."""
    for kind in ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"):
        if text := "".join(bundle.get(kind, "")):
            return as_link(kind, text.encode() if "<" in text else base64.b64decode(text))
    return ""


def as_link(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    markdown.inline.ruler.before("escape", "mathematics", mathematics)
    return markdown


def mathematics(state: StateInline, silent: bool) -> bool:
    """The parser's rule for a formula. One that cannot be read stays as it was typed."""
    found = FORMULA.match(state.src, state.pos, state.posMax)
    found = found or ENVIRONMENT.match(state.src, state.pos, state.posMax)
    if found and not silent:
        typeset = formula(next(filter(None, found.groups())), KEPT_IN_FORMULAS)
        state.push("html_inline", "", 0).content = str(typeset or escape(found[0]))
    state.pos = found.end() if found else state.pos
    return bool(found)
