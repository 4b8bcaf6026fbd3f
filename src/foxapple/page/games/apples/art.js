// The pictures of 22 Apples, by name.

import { artFolder } from "../../js/ui/art.js";

export const { art, artUrl, sprite } = artFolder(new URL("art/", import.meta.url));
