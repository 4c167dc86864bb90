// Encrypts and signs what goes through the relay. A link holds the key that decrypts and the one
// that checks a signature. The one that signs stays on the phone, so a watcher can forge nothing.
/** @import { Message } from "./packing.js" */
import { fromText, pack, toText, unpack } from "./packing.js";

/**
 * @typedef {object} Keys
 * @property {string} shared what the link holds
 * @property {JsonWebKey} signing
 */

const CURVE = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const BYTES = { secret: 16, signature: 64, nonce: 12, tag: 16 };
// As text these are 4,095, and ntfy takes a longer message for an attachment.
const MOST_BYTES = 3071;

/** @returns {Promise<Keys>} */
export async function newKeys() {
  const { publicKey, privateKey } = await crypto.subtle.generateKey(CURVE, true, ["sign", "verify"]);
  const checking = new Uint8Array(await crypto.subtle.exportKey("raw", publicKey));
  const secret = crypto.getRandomValues(new Uint8Array(BYTES.secret));
  return {
    shared: toText(Uint8Array.of(...secret, ...checking)),
    signing: await crypto.subtle.exportKey("jwk", privateKey),
  };
}

/**
 * Throws if the link is damaged. The topic tells the relay nothing of the keys.
 * @param {string} shared
 */
export async function openLink(shared) {
  const bytes = fromText(shared);
  return {
    topic: toText(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 24)),
    secret: await crypto.subtle.importKey("raw", bytes.slice(0, BYTES.secret), "AES-GCM", false, [
      "encrypt",
      "decrypt",
    ]),
    checking: await crypto.subtle.importKey("raw", bytes.slice(BYTES.secret), CURVE, false, ["verify"]),
  };
}

/** @type {(keys: Keys, message: Message) => Promise<{ topic: string, text: string }>} */
export async function seal({ shared, signing }, message) {
  const { topic, secret } = await openLink(shared);
  const iv = crypto.getRandomValues(new Uint8Array(BYTES.nonce));
  const plain = pack(message, MOST_BYTES - BYTES.signature - BYTES.nonce - BYTES.tag);
  const body = Uint8Array.of(
    ...iv,
    ...new Uint8Array(await crypto.subtle.encrypt({ name: "AES-GCM", iv }, secret, plain)),
  );
  const key = await crypto.subtle.importKey("jwk", signing, CURVE, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign(CURVE, key, body));
  return { topic, text: toText(Uint8Array.of(...signature, ...body)) };
}

/**
 * Null for junk, since anyone who knows a topic can post to it.
 * @type {(link: Awaited<ReturnType<typeof openLink>>, text: string) => Promise<Message | null>}
 */
export async function unseal({ secret, checking }, text) {
  try {
    const bytes = fromText(text);
    const body = bytes.slice(BYTES.signature);
    if (!(await crypto.subtle.verify(CURVE, checking, bytes.slice(0, BYTES.signature), body))) return null;
    const iv = body.slice(0, BYTES.nonce);
    return unpack(
      new Uint8Array(await crypto.subtle.decrypt({ name: "AES-GCM", iv }, secret, body.slice(BYTES.nonce))),
    );
  } catch {
    return null;
  }
}
