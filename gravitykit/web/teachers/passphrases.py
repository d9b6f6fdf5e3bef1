"""Passphrases: which will do, and locking the site's answers with one.

assets/sealing.js opens what is locked here, so the two must agree on every step.
"""

import hashlib
import os
import unicodedata

ROUNDS = 600_000  # of PBKDF2 with SHA-256, so that each guess is slow
# Whoever copies a locked file can guess for as long as they like. Even at a million guesses a
# second, this many take three years.
FEWEST_GUESSES = 1e14
LONGEST_JUDGED = 72  # characters, which is all that zxcvbn takes
# A student's first guesses, beside the common words and passwords that zxcvbn knows.
OBVIOUS = ["gravitykit", "gravity", "physics", "teacher", "teachers", "passphrase", "answers"]
FAMOUS = [
    "correcthorsebatterystaple",
    "tobeornottobethatisthequestion",
    "thequickbrownfoxjumpsoverthelazydog",
]
ADVICE = "Use five or six words that have nothing to do with each other, or with your school."


def tidy(passphrase: str) -> str:
    """The same text, however a keyboard made its accents and spaces.

    >>> tidy(" cafe\u0301  noir ") == "caf\u00e9 noir"
    True
    """
    return " ".join(unicodedata.normalize("NFKC", passphrase).split())


def weakness(passphrase: str) -> str:
    """Why this passphrase will not do, or "" if it will."""
    from zxcvbn import zxcvbn  # Its word lists are slow to load.

    # Spaces and hyphens would count as so many random characters, which they are not.
    words = tidy(passphrase)[:LONGEST_JUDGED].replace("-", " ").split()
    if words and zxcvbn("".join(words), OBVIOUS + FAMOUS)["guesses"] >= FEWEST_GUESSES:
        return ""
    return f"That passphrase could be guessed. {ADVICE}"


def locked(content: bytes, passphrase: str) -> bytes:
    """A salt of 16 bytes, a nonce of 12, and then `content` encrypted with AES-256-GCM."""
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # The browser has its own.

    salt, nonce = os.urandom(16), os.urandom(12)
    key = hashlib.pbkdf2_hmac("sha256", tidy(passphrase).encode(), salt, ROUNDS)
    return salt + nonce + AESGCM(key).encrypt(nonce, content, None)
