// Files in and out.

import { Refusal } from "./api.js";

const MAX_BYTES = 1_000_000;

/** Return the text of a chosen file, in UTF-8 or in Windows' UTF-16. @param {File} file */
export async function readText(file, largest = MAX_BYTES) {
  if (file.size > largest) throw new Refusal({ key: "error.file.large" });
  const bytes = new Uint8Array(await file.arrayBuffer());
  const big = bytes[0] === 0xfe || bytes[0] === 0;
  const little = bytes[0] === 0xff || bytes[1] === 0;
  try {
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
