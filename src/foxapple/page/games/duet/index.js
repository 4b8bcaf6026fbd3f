// The Fox in the Forest Duet, as the page's registry knows it.

import { shared } from "../../js/ui/art.js";
import { artUrl } from "./art.js";
import { setup } from "./setup.js";

/** @type {Game<DuetView, DuetChoices, DuetFacts>} */
export const duet = {
  cooperative: true,
  secret: true,
  renderer: async () => (await import("./renderer.js")).renderer,
  styles: ["table.css", "path.css", "cards.css", "study.css", "screens.css"].map(
    (name) => new URL(name, import.meta.url),
  ),
  art: {
    cover: artUrl("scene-duet"),
    emblem: shared.artUrl("fox"),
    confetti: [artUrl("gem")],
    curtain: artUrl("card-back"),
  },
  setup,
  journey: { scenery: ["firs", "mushrooms", "firs", "gem", "firs"].map(artUrl) },
  puzzles: {},
  routes: {
    board: async () => (await import("./board-editor.js")).boardEditor,
  },
  lessons: ["basics", "abilities"],
  pictures: async () => (await import("./pictures.js")).pictures(),
  links: [{ icon: "learn", label: "learn.duet.abilities", route: "learn/duet/abilities" }],
  sheets: [
    {
      name: "duet-rules",
      kind: "rules",
      label: "page.print.duet-rules",
      about: "page.print.duet-rules.about",
    },
    {
      name: "duet-rules-full",
      kind: "rules",
      label: "page.print.duet-rules-full",
      about: "page.print.duet-rules-full.about",
    },
  ],
  aids: [
    { name: "previews", label: "page.duet.aid.previews", about: "page.duet.aid.previews.about" },
    { name: "tracker", label: "page.duet.aid.tracker", about: "page.duet.aid.tracker.about" },
  ],
  proposals: ["forest-A", "forest-B"],
};
