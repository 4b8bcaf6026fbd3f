// Passkeys, through the browser's WebAuthn.

import { post, Refusal } from "../lib/api.js";
import { screenLife } from "../lib/lifetime.js";
import { nameOf } from "./identity.js";
import { me } from "./state.js";

/** ES256, EdDSA and RS256, by their COSE numbers. */
const ALGORITHMS = [-7, -8, -257];
const PARTS = ["clientDataJSON", "attestationObject", "authenticatorData", "signature"];

/** WebAuthn needs a secure address with a host name, and not a number. */
export function passkeysWork() {
  return "PublicKeyCredential" in window && !/^[\d.]+$|:/.test(location.hostname);
}

export function makePasskey() {
  const name = nameOf(me);
  return ceremony("passkeys", (challenge, signal) =>
    navigator.credentials.create({
      signal,
      publicKey: {
        challenge,
        rp: { name: "Foxapple" },
        user: { id: new TextEncoder().encode(me.id), name, displayName: name },
        pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: "public-key", alg })),
        authenticatorSelection: { residentKey: "required", requireResidentKey: true },
      },
    }),
  );
}

/** Return a device link for the player whose passkey is chosen. @returns {Promise<Code>} */
export function usePasskey() {
  return ceremony("passkeys/use", (challenge, signal) =>
    navigator.credentials.get({ signal, publicKey: { challenge } }),
  );
}

/** @template T @param {string} path
 * @param {(challenge: BufferSource, signal: AbortSignal) => Promise<Credential | null>} sign
 * @returns {Promise<T>}
 */
async function ceremony(path, sign) {
  const life = screenLife();
  /** @type {Code} */
  const { code } = await post("passkeys/challenge");
  const signed = await life.bind(
    sign(new TextEncoder().encode(code), life.signal).catch(() => null),
  );
  if (!(signed instanceof PublicKeyCredential)) throw new Refusal({ key: "page.passkey.failed" });
  // Its own `toJSON` came only with Safari 18.4.
  const { id, type } = signed;
  const parts = PARTS.filter((name) => name in signed.response);
  const response = Object.fromEntries(
    parts.map((name) => [name, base64url(Reflect.get(signed.response, name))]),
  );
  return post(path, { challenge: code, credential: { id, rawId: id, type, response } });
}

/** @param {ArrayBuffer} bytes */
function base64url(bytes) {
  const text = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
