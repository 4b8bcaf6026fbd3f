// Pictures that only decorate. The shared ones are in art/, and each game has a folder of its own.

import { h } from "../lib/dom.js";

/** @param {string} url @param {string} [className] */
export function image(url, className = "art") {
  return h(`img.${className}`, { src: url, alt: "", draggable: "false" });
}

/** Draw a stage's own wide scene, else its game's, else a plain ground.
 * @param {Game} game @param {string} [stage]
 */
export function coverImage({ art }, stage = "") {
  const url = art?.place?.(stage) ?? art?.cover;
  return url ? image(url, "scene") : h("div.scene.blank");
}

/** Return the functions that draw the SVG files of one folder by name. @param {URL} folder */
export function artFolder(folder) {
  const artUrl = (/** @type {string} */ name) => `${folder.href}${name}.svg`;
  return {
    artUrl,
    /** Draw a picture in HTML. @param {string} name @param {string} [className] */
    art: (name, className) => image(artUrl(name), className),
    /** Draw a picture inside an SVG, centred on a point.
     * @param {string} name @param {number} x @param {number} y @param {number} size
     * @param {Props} [props]
     */
    sprite(name, x, y, size, props) {
      const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
      return h("image", { href: artUrl(name), ...box, ...props });
    },
  };
}

export const shared = artFolder(new URL("../../art/", import.meta.url));

/** Return the address of a picture that the host names. @param {string} name */
export function pictureUrl(name) {
  return new URL(`../../${name}.svg`, import.meta.url).href;
}
