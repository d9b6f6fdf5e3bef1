"""Pictures and sounds lose what is private, and nothing else."""

import struct
import wave
from io import BytesIO

import pytest
from PIL import Image, ImageOps, ImageSequence, PngImagePlugin

from gravitykit.web.sharing.metadata import without_metadata

SECRET = b"Made-up Student"


def frames(file):
    image = Image.open(BytesIO(file))
    return [
        (ImageOps.exif_transpose(it).convert("RGBA").tobytes(), it.info.get("duration"))
        for it in ImageSequence.Iterator(image)
    ]


@pytest.mark.parametrize("way_up", [1, 6])
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "moving PNG", "moving GIF"])
def test_a_picture_looks_the_same(kind, way_up):
    image = Image.linear_gradient("L").resize((24, 16)).convert("RGB")
    exif, text, file = Image.Exif(), PngImagePlugin.PngInfo(), BytesIO()
    exif.update({274: way_up, 315: SECRET.decode()})
    text.add_text("Author", SECRET.decode())
    more = {"exif": exif, "pnginfo": text, "comment": SECRET, "xmp": SECRET, "progressive": True}
    if "moving" in kind:
        more |= {"save_all": True, "append_images": [image.rotate(90)], "duration": 70, "loop": 0}
    image.save(file, kind.split()[-1], **more)
    before = file.getvalue() + SECRET * (kind != "WEBP")
    after = without_metadata(before)
    assert SECRET in file.getvalue() and SECRET not in after and frames(after) == frames(before)


def test_a_wav_sounds_the_same():
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(range(200)))
    tag = b"LIST" + struct.pack("<I", len(SECRET) + 1) + SECRET + b"\0"
    clean = file.getvalue()
    assert without_metadata(clean[:36] + tag + clean[36:] + tag) == clean


def test_an_mp3_loses_the_tags_at_both_ends():
    sound = b"\xff\xfb\x90\x00" + bytes(range(200))
    first = b"ID3\x04\0\0\0\0\x01\x00" + SECRET.ljust(128, b"\0")
    assert without_metadata(first + sound + (b"TAG" + SECRET).ljust(128)) == sound


def test_a_flac_keeps_only_its_first_block():
    first, comment = b"\0\0\x22" + bytes(range(34)), b"\x84\0\0\x0f" + SECRET
    assert (
        without_metadata(b"fLaC\0" + first + comment + b"sound") == b"fLaC\x80" + first + b"sound"
    )


def test_an_m4a_keeps_its_sound_in_the_same_place():
    def box(kind, content):
        return struct.pack(">I4s", len(content) + 8, kind) + content

    def file(note):
        return box(b"ftyp", b"M4A ") + box(b"moov", note) + box(b"mdat", b"sound")

    assert without_metadata(file(box(b"udta", SECRET))) == file(box(b"free", bytes(len(SECRET))))


def test_a_webm_keeps_its_sound_in_the_same_place():
    def file(part):
        return b"\x1a\x45\xdf\xa3\x80\x18\x53\x80\x67\xff" + part + b"\x1f\x43\xb6\x75\x85sound"

    after = without_metadata(file(b"\x12\x54\xc3\x67\x8f" + SECRET))
    assert after == file(b"\xec\x10\0\0\x0f" + bytes(15))


def test_an_ogg_has_empty_comments_and_true_checksums():
    def page(packet):
        whole, checksum = b"OggS" + bytes(22) + bytes([1, len(packet)]) + packet, 0
        for byte in whole:  # as RFC 3533 gives it
            checksum ^= byte << 24
            for _ in range(8):
                checksum = (checksum << 1 ^ 0x04C11DB7 * (checksum >> 31)) & 0xFFFFFFFF
        return whole[:22] + struct.pack("<I", checksum) + whole[26:]

    def file(comments):
        return page(b"OpusHead") + page(b"OpusTags" + comments) + page(b"sound")

    assert without_metadata(file(SECRET)) == file(bytes(len(SECRET)))


@pytest.mark.parametrize("file", [b"", b"x,y\n1,2", b"GIF89a", b"\xff\xd8\xff", b"OggS", b"fLaC"])
def test_anything_else_is_left_alone(file):
    assert without_metadata(file) == file
