// What kind of host this page has. The offline app's build writes its own answers in this file.

/** @type {Hosting} */
export const hosting = { offline: false, server: "", storagePrefix: "foxapple" };
