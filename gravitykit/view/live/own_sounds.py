"""A student's own music and sounds, from files or typed as notes. page/speaker.js plays them."""

import base64
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gravitykit.files.text import read_bytes
from gravitykit.view.art.own_pictures import Source, not_found
from gravitykit.view.live.notes import SoundError, read_notes

Sound = Source | Sequence[Source]  # The voices in a list are heard together.
Voice = dict[str, Any]

MOST_BYTES = 10_000_000
MOST_VOICES = 8
MUSIC_SPEED, SOUND_SPEED = 4, 16  # beats a second, unless the notes say otherwise
ENDINGS = (".mp3", ".wav", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".flac", ".webm")
FILE_NAME = re.compile(r"[^\s.]\.[a-z]\w{1,4}\s*$", re.IGNORECASE)
# How the files that browsers play begin: WAV, MP3 or AAC (two ways), Ogg, FLAC, M4A and WebM.
PLAYABLE = re.compile(rb"(?s)RIFF....WAVE|ID3|\0*\xff[\xe0-\xff]|OggS|fLaC|....ftyp|\x1aE\xdf\xa3")


def soundtrack(music: Sound | None, sounds: Mapping[str, Sound | None] | None) -> Voice | None:
    """The voices of the music, and those of each event's sound. An event with none is silent."""
    if not isinstance(sounds, Mapping | None) or not all(isinstance(e, str) for e in sounds or ()):
        raise SoundError('sounds must give each event its sound, as in sounds={"jump": "C5 G5"}.')
    if music is None and not sounds:
        return None
    return {
        "music": _voices(music, MUSIC_SPEED, "The music"),
        "events": {
            event: _voices(sound, SOUND_SPEED, f"The sound for {event!r}")
            for event, sound in (sounds or {}).items()
        },
    }


def _voices(sound: Sound | None, speed: float, what: str) -> list[Voice]:
    sources = [] if sound is None else sound if isinstance(sound, list | tuple) else [sound]
    voices = []
    try:
        if len(sources) > MOST_VOICES:
            raise SoundError(
                f"A list is played all at once, and the limit is {MOST_VOICES} voices. Notes that "
                "follow each other go in one string, such as 'C E G'."
            )
        for source in sources:
            if not isinstance(source, str | os.PathLike):
                raise SoundError(
                    f"Give a name such as 'zap.wav', or notes such as 'C E G', not {source!r:.40}."
                )
            if isinstance(source, str) and not FILE_NAME.search(source):
                tune, speed = read_notes(source, speed)  # The next voice keeps in time with it.
                voices.append(tune)
            else:
                voices.append(_read_file(Path(os.path.expanduser(source))))
    except ValueError as error:
        raise SoundError(f"{what} cannot be played. {error}") from None
    return voices


def _read_file(path: Path) -> Voice:
    if not os.path.isfile(path):
        raise SoundError(not_found(path, "sound", ENDINGS))
    content = read_bytes(path, MOST_BYTES)
    if not PLAYABLE.match(content):
        raise SoundError(unplayable(path.name))
    return {"file": path.name, "base64": base64.b64encode(content).decode()}


def unplayable(name: str) -> str:
    return (
        f"{name} is damaged, or is not a kind of sound that this browser plays. "
        "Open it in a sound editor, and export it as an MP3 or a WAV."
    )
