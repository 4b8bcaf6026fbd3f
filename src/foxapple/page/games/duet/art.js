// The pictures of the Duet, by name.

import { artFolder } from "../../js/ui/art.js";

export const { art, artUrl, sprite } = artFolder(new URL("art/", import.meta.url));
