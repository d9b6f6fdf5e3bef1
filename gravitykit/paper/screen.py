"""Words that make sense only at a screen: those that are left out, and those that are marked."""

import re
from html import unescape

from markupsafe import Markup

from gravitykit.paper.prose import Block

SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z<])")
# A maze and a battery have cells too, so that word alone shows nothing.
A_CELL = r"(this|that|its|both|the)( next| next two| folded| game's)? cells?\b"
RUNNING = rf"\b[Rr]un ({A_CELL}|the check\b)|Shift \+ Enter|Run All"
AT_A_SCREEN = re.compile(
    rf"{RUNNING}|\b[Cc]lick\b|\b([Tt]he|[Tt]his) (folded cell|next cell is|cell (above|below))"
)
ONLY_WORKS_THE_NOTEBOOK = re.compile(
    rf"(Then r|R|After changing an answer, r)un {A_CELL}|Type (your name|it) in .*\bcell\b"
    r"|Click .*Shift \+ Enter|The next cell is folded|To look inside, click"
)
WHOLLY_ON_SCREEN = re.compile(r"Double-click |Before you hand in")
POINTER = Markup('<span class="elsewhere">▸ In the notebook:</span> ')


def for_paper(block: Block) -> Block | None:
    """Leave out how to work a notebook. Whatever else needs a screen stays, and says so."""
    if WHOLLY_ON_SCREEN.match(block.text):
        return None
    if block.tag != "p":
        return block
    sentences = SENTENCE_END.split(str(block.html).removeprefix("<p>").removesuffix("</p>"))
    kept: list[str] = []
    for sentence in reversed(sentences):
        is_leant_on = bool(kept) and kept[0].startswith(("It ", "Then ", "Click it "))
        if is_leant_on or not can_go(sentence):
            kept.insert(0, sentence)
    html = Markup(" ".join(kept))
    pointer = POINTER if AT_A_SCREEN.search(words_of(html)) else ""
    paragraph = Markup("<p>{}{}</p>").format(pointer, html)
    return block._replace(html=paragraph, text=words_of(html)) if kept else None


def can_go(sentence: str) -> bool:
    """One that asks something, or has code, a formula or a picture, says more than how to run."""
    is_whole = sentence.count("<") == 2 * sentence.count("</")
    says_more = re.search(r"\?|<code|<math|<img", sentence)
    return is_whole and not says_more and bool(ONLY_WORKS_THE_NOTEBOOK.match(words_of(sentence)))


def words_of(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", str(html))).strip()
