"""Turning bytes into text, as editors and spreadsheets save it."""

from pathlib import Path
from typing import NamedTuple

from gravitykit.safety.errors import PlainError

# For each byte-order mark, Python's name for the encoding that writes the mark again.
WITH_MARK: dict[str | None, str] = {
    "utf-8": "utf-8-sig",
    **dict.fromkeys(["utf-16le", "utf-16be"], "utf-16"),
    **dict.fromkeys(["utf-32le", "utf-32be"], "utf-32"),
}


class ReadError(PlainError, ValueError):
    """A file cannot be read. The message names it, and says why."""


class Decoded(NamedTuple):
    text: str
    encoding: str  # `text.encode(encoding)` gives a file of the same kind again


def decode(data: bytes, legacy: str = "cp1252") -> Decoded:
    """Read UTF-8, UTF-16 with its byte-order mark, or else the older encoding `legacy`.

    >>> decode("Zoë".encode("cp1252")), decode("Zoë".encode("utf-16")).text
    (Decoded(text='Zoë', encoding='cp1252'), 'Zoë')
    """
    from bs4 import UnicodeDammit  # A game that opens no file need not load it.

    if data in (b"", "".encode("utf-16")):  # The library takes an empty file for a damaged one.
        return Decoded("", "utf-16" if data else "utf-8")
    read = UnicodeDammit(data, user_encodings=["utf-8", legacy, "latin-1"])
    encoding = WITH_MARK.get(read.detector.sniffed_encoding, read.original_encoding)
    return Decoded(read.unicode_markup or "", encoding or "utf-8")


def read_bytes(path: Path, most_bytes: int) -> bytes:
    """A file's contents, or a ReadError if it cannot be opened or is too big."""
    try:
        if path.stat().st_size > most_bytes:
            raise ReadError(f"{path.name} is too big: the limit is {most_bytes:,} bytes.")
        return path.read_bytes()
    except OSError as error:
        raise ReadError(f"{path.name} cannot be read: {error.strerror}.") from None


def read_text(path: Path, most_bytes: int = 20_000_000) -> str:
    """A file's text, with "\\n" at the end of each line whichever system saved it."""
    return decode(read_bytes(path, most_bytes)).text.replace("\r\n", "\n").replace("\r", "\n")
