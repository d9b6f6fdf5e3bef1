"""Taking names, places and dates out of pictures and sounds, without decoding them.

Saving one again would lose quality, and a browser's Python can decode no sound. Each of these
formats is a row of labelled parts, so it is enough to drop or blank some of the parts.
"""

import re
import struct
import zlib
from collections.abc import Callable, Iterator

from PIL import ExifTags, Image

PNG_PARTS = b"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB acTL fcTL fdAT".split()
RIFF_PARTS = [b"fmt ", b"fact", b"data", b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF"]
WEBM_SEGMENT, WEBM_INFO = b"\x18\x53\x80\x67", b"\x15\x49\xa9\x66"
WEBM_PRIVATE = (b"\x12\x54\xc3\x67", b"\x19\x41\xa4\x69", b"\x7b\xa9", b"\x44\x61")  # tags to date
BACKWARDS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def without_metadata(file: bytes) -> bytes:
    """A file as a page should hold it. Any kind that is not in FORMATS stays as it is."""
    for signature, cleaned in FORMATS.items():
        if re.match(signature, file, re.DOTALL):
            try:
                return cleaned(file)
            except (IndexError, ValueError, SyntaxError, struct.error):
                return file  # It is damaged, which the game says when it opens it.
    return file


def only_orientation(exif: bytes) -> bytes:
    """Of all that a camera notes, only which way up the picture goes, if that is unusual."""
    old, new = Image.Exif(), Image.Exif()
    old.load(exif)
    new[ExifTags.Base.Orientation] = way = old.get(ExifTags.Base.Orientation, 1)
    return b"" if way == 1 else new.tobytes().removeprefix(b"Exif\0\0")


def png(file: bytes) -> bytes:
    parts, at, kind = [file[:8]], 8, b""
    while kind != b"IEND" and at < len(file):
        size, kind = struct.unpack_from(">I4s", file, at)
        if kind in PNG_PARTS:
            parts.append(file[at : at + size + 12])
        elif kind == b"eXIf" and (way := only_orientation(file[at + 8 : at + 8 + size])):
            parts += [len(way).to_bytes(4), kind + way, zlib.crc32(kind + way).to_bytes(4)]
        at += size + 12
    return b"".join(parts)


def jpeg(file: bytes) -> bytes:
    parts, at = [file[:2]], 2
    while (kind := file[at + 1]) != 0xD9:  # the end, after which a phone may put more pictures
        end = at + 2 + int.from_bytes(file[at + 2 : at + 4])
        if kind == 0xDA:  # The pixels follow, up to the next marker.
            marker = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]").search(file, end)
            end = marker.start() if marker else len(file)
        content = file[at + 4 : end]
        if content.startswith(b"Exif") and (way := only_orientation(content)):
            parts.append(b"\xff\xe1" + (len(way) + 8).to_bytes(2) + b"Exif\0\0" + way)
        elif kind < 0xE0 or content.startswith(
            (b"JFIF\0", b"Adobe")
        ):  # These two give the colours.
            parts.append(file[at:end])
        if (at := end) == len(file):
            break
    return b"".join(parts) + b"\xff\xd9"


def gif(file: bytes) -> bytes:
    def palette(flags: int) -> int:
        return 3 << (flags & 7) + 1 if flags & 0x80 else 0

    at = 13 + palette(file[10])
    parts = [file[:at]]
    while file[at : at + 1] in (b",", b"!"):  # a frame, or something about the frames
        end = at + (11 + palette(file[at + 9]) if file[at : at + 1] == b"," else 2)
        while file[end]:
            end += file[end] + 1
        if file[at:end].startswith((b",", b"!\xf9", b"!\xff\x0bNETSCAPE")):  # delays and looping
            parts.append(file[at : end + 1])
        at = end + 1
    return b"".join(parts) + b";"


def riff(file: bytes) -> bytes:
    """WAV and WebP."""
    parts, at = {}, 12
    while at + 8 <= len(file):
        kind, size = struct.unpack_from("<4sI", file, at)
        part = file[at : at + 8 + size + size % 2]
        if kind in RIFF_PARTS:
            parts[at] = part
        elif kind == b"EXIF" and (way := only_orientation(part[8 : 8 + size])):
            parts[at] = kind + len(way).to_bytes(4, "little") + way
        at += len(part)
    body = bytearray(b"".join([file[8:12], *parts.values()]))
    if body[4:8] == b"VP8X":  # Its flags say which parts there are: 8 is Exif, and 36 the others.
        body[12] &= ~(36 if any(part[:4] == b"EXIF" for part in parts.values()) else 44)
    return b"RIFF" + len(body).to_bytes(4, "little") + body


def tagged(file: bytes) -> bytes:
    """MP3 and AAC, which have their tags before and after the sound."""
    if file.startswith(b"ID3"):
        size = sum(byte << 7 * place for place, byte in enumerate(reversed(file[6:10])))
        return without_metadata(file[10 + size + (10 if file[5] & 16 else 0) :].lstrip(b"\0"))
    if file[-128:-125] == b"TAG":
        file = file[:-128]
    if file[-32:-24] == b"APETAGEX":
        size, _, flags = struct.unpack("<III", file[-20:-8])
        file = file[: -size - (32 if flags >> 31 else 0)]
    return file


def flac(file: bytes) -> bytes:
    at, is_last = 4, False
    while not is_last:
        is_last = file[at] > 127
        at += 4 + int.from_bytes(file[at + 1 : at + 4])
    return b"fLaC\x80" + file[5:42] + file[at:]  # Only the first block is needed.


def ogg(file: bytes) -> bytes:
    """Vorbis and Opus, whose second packet has the comments. It is emptied, but keeps its size."""
    pages, places, packet, at = [], list[int](), 0, 0
    while packet < 2:
        start, sizes = at, file[at + 27 : at + 27 + file[at + 26]]
        at += 27 + len(sizes)
        for size in sizes:
            places += range(at, at + size) if packet == 1 else ()
            at, packet = at + size, packet + (size < 255)
        pages.append((start, at))
    old, new = bytes(file[place] for place in places[:8]), bytearray(file)
    empty = {b"OpusTags": old + bytes(8), b"\x03vorbis" + old[7:]: old[:7] + bytes(8) + b"\1"}
    for place, byte in zip(places, empty.get(old, b"").ljust(len(places), b"\0"), strict=True):
        new[place] = byte
    for start, end in pages:  # Ogg's checksum is zlib's, with the bits in the other order.
        new[start + 22 : start + 26] = bytes(4)
        checksum = zlib.crc32(new[start:end].translate(BACKWARDS), 0xFFFFFFFF) ^ 0xFFFFFFFF
        new[start + 22 : start + 26] = checksum.to_bytes(4).translate(BACKWARDS)
    return bytes(new) if old in empty else file


def mp4(file: bytes) -> bytes:
    """M4A. Parts are blanked and not dropped, since it says where in the file its sound is."""
    new = bytearray(file)

    def clean(at: int, end: int) -> None:
        while at + 8 <= end:
            size, kind = struct.unpack_from(">I4s", file, at)
            size = int.from_bytes(file[at + 8 : at + 16]) if size == 1 else size or end - at
            if kind in (b"udta", b"meta", b"uuid", b"free"):
                new[at + 4 : at + size] = b"free".ljust(size - 4, b"\0")
            elif kind in (b"mvhd", b"tkhd", b"mdhd"):  # These start with two dates.
                dates = 16 if file[at + 8] else 8
                new[at + 12 : at + 12 + dates] = bytes(dates)
            elif kind in (b"moov", b"trak", b"mdia"):
                clean(at + 8, at + size)
            at += max(size, 8)

    clean(0, len(file))
    return bytes(new)


def webm(file: bytes) -> bytes:
    """Parts are blanked here too."""
    new = bytearray(file)
    for kind, start, content, end in elements(file):
        if kind in WEBM_PRIVATE:
            width = min(content - start - 1, 8)
            size = 1 << 7 * width | end - start - 1 - width
            new[start:end] = (b"\xec" + size.to_bytes(width)).ljust(end - start, b"\0")
    return bytes(new)


def elements(file: bytes) -> Iterator[tuple[bytes, int, int, int]]:
    """Each of a WebM's outer parts: its label, and where it starts, has its content, and ends."""
    at = 0
    while at < len(file):
        middle = at + 9 - file[at].bit_length()
        width = 9 - file[middle].bit_length()
        size = int.from_bytes(file[middle : middle + width]) ^ 1 << 7 * width
        kind, content = file[at:middle], middle + width
        yield kind, at, content, content + size
        has_no_size = size == (1 << 7 * width) - 1  # as a recorder leaves it
        at = content if has_no_size or kind in (WEBM_SEGMENT, WEBM_INFO) else content + size


FORMATS: dict[bytes, Callable[[bytes], bytes]] = {  # by how a file starts
    rb"\x89PNG": png,
    rb"\xff\xd8\xff": jpeg,
    rb"GIF8[79]a": gif,
    rb"RIFF....(WAVE|WEBP)": riff,
    rb"ID3[\x02-\x04]|\xff[\xe0-\xfd]": tagged,
    rb"fLaC": flac,
    rb"OggS": ogg,
    rb"\0...ftyp": mp4,
    rb"\x1a\x45\xdf\xa3": webm,
}
