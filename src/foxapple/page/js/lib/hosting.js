// What kind of host this page has. A static site has its own answers in this file.

/** @type {Hosting} */
export const hosting = { offline: false, server: "", storagePrefix: "foxapple" };
