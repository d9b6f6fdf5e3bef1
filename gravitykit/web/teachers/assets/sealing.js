// @ts-check
// Encryption, all of it the browser's own. passphrases.py locks the site's answers in the same way.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const ROUNDS = 600_000; // Stored lockers depend on this, so a new number needs a new format.
const SALT = 16; // bytes
const NONCE = 12; // bytes
const CIPHER = { name: "AES-GCM", length: 256 };

/** @param {number} count */
export const randomBytes = (count) => crypto.getRandomValues(new Uint8Array(count));

/** The same text, however a keyboard made its accents and spaces.
 * @param {string} passphrase */
export const tidy = (passphrase) => passphrase.normalize("NFKC").trim().replace(/\s+/g, " ");

/** @param {Bytes} first @param {Bytes} second */
export function join(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** A key that scripts can use but never read.
 * @param {Bytes} secret 32 random bytes */
export const keyOf = (secret) =>
  crypto.subtle.importKey("raw", secret, CIPHER, false, ["encrypt", "decrypt"]);

/** @param {Bytes} content @param {CryptoKey} key */
export async function seal(content, key) {
  const iv = randomBytes(NONCE);
  return join(iv, new Uint8Array(await crypto.subtle.encrypt({ ...CIPHER, iv }, key, content)));
}

/** The content, or undefined if the key is wrong or a byte was changed.
 * @param {Bytes} sealed @param {CryptoKey} key */
export async function unseal(sealed, key) {
  try {
    const iv = sealed.subarray(0, NONCE);
    return new Uint8Array(await crypto.subtle.decrypt({ ...CIPHER, iv }, key, sealed.subarray(NONCE)));
  } catch {
    return undefined;
  }
}

/** @param {string} passphrase @param {Bytes} salt */
async function keyFrom(passphrase, salt) {
  const text = new TextEncoder().encode(tidy(passphrase));
  const start = await crypto.subtle.importKey("raw", text, "PBKDF2", false, ["deriveKey"]);
  const slowly = { name: "PBKDF2", hash: "SHA-256", iterations: ROUNDS, salt };
  return crypto.subtle.deriveKey(slowly, start, CIPHER, false, ["encrypt", "decrypt"]);
}

/** Seal with a passphrase.
 * @param {Bytes} content @param {string} passphrase */
export async function lock(content, passphrase) {
  const salt = randomBytes(SALT);
  return join(salt, await seal(content, await keyFrom(passphrase, salt)));
}

/** The content, or undefined if the passphrase is wrong.
 * @param {Bytes} locked @param {string} passphrase */
export async function unlock(locked, passphrase) {
  if (locked.length <= SALT) return undefined;
  return unseal(locked.subarray(SALT), await keyFrom(passphrase, locked.subarray(0, SALT)));
}
