// 22 Apples, as the page's registry knows it.

import { artUrl } from "./art.js";
import { setup } from "./setup.js";

/** The printed set has the brown tokens that the visitor has entered.
 * @param {ApplesChoices} choices @returns {Record<string, string>}
 */
function fields({ options: { faces } }) {
  return faces ? { faces: String(faces) } : {};
}

/** @type {Game<ApplesView, ApplesChoices, ApplesFacts>} */
export const apples = {
  cooperative: false,
  secret: false,
  renderer: async () => (await import("./renderer.js")).renderer,
  styles: ["orchard.css", "table.css", "screens.css", "study.css"].map(
    (name) => new URL(name, import.meta.url),
  ),
  art: {
    cover: artUrl("scene-apples"),
    emblem: artUrl("picker"),
    mascot: artUrl("picker"),
    confetti: [artUrl("apple-g"), artUrl("apple-r")],
  },
  setup,
  lessons: ["basics"],
  puzzles: {
    unnamed: true,
    analysis: ({ start }) => `analysis/${encodeURIComponent(String(start))}`,
  },
  pictures: async () => (await import("./pictures.js")).pictures(),
  routes: {
    analysis: async () => (await import("./analysis.js")).analysis,
  },
  links: [
    { icon: "puzzle", label: "page.puzzles", route: "puzzles/apples" },
    { icon: "search", label: "page.analysis", route: "analysis" },
    { icon: "print", label: "page.print", route: "print" },
  ],
  sheets: [
    {
      name: "apples",
      kind: "set",
      label: "page.print.apples",
      about: "page.print.apples.about",
      fields,
    },
    {
      name: "apples-rules",
      kind: "rules",
      label: "page.print.apples-rules",
      about: "page.print.apples-rules.about",
      fields,
    },
    {
      name: "puzzles",
      kind: "puzzles",
      label: "page.print.puzzles",
      about: "page.print.puzzles.about",
      fields,
    },
  ],
  aids: [
    {
      name: "evaluations",
      label: "page.apples.aid.evaluations",
      about: "page.apples.aid.evaluations.about",
    },
  ],
};
