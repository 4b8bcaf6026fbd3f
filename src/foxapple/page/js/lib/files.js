// Files in and out.

import { Refusal } from "./api.js";

const MAX_BYTES = 1_000_000;

/** Return the text of a chosen file, in UTF-8, UTF-16 or UTF-32. @param {File} file */
export async function readText(file, largest = MAX_BYTES) {
  if (file.size > largest) throw new Refusal({ key: "error.file.large" });
  const bytes = new Uint8Array(await file.arrayBuffer());
  const big = bytes[0] === 0xfe || bytes[0] === 0;
  const little = bytes[0] === 0xff || bytes[1] === 0;
  try {
    if (big ? bytes[1] === 0 : little && bytes[2] === 0 && bytes[3] === 0) {
      const units = new DataView(bytes.buffer); // browsers have no decoder for UTF-32
      const letter = (/** @type {unknown} */ _, /** @type {number} */ at) =>
        String.fromCodePoint(units.getUint32(4 * at, !big));
      const text = Array.from({ length: Math.ceil(bytes.length / 4) }, letter).join("");
      return text.replace(/^\ufeff/, "");
    }
    const encoding = big ? "utf-16be" : little ? "utf-16le" : "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal({ key: "page.error.encoding" });
  }
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
