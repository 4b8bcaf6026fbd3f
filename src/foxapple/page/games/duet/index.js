// The Fox in the Forest Duet, as the page's registry knows it.

import { gameFacts } from "../../js/lib/api.js";
import { shared } from "../../js/ui/art.js";
import { artUrl, placeOf } from "./art.js";
import { setup } from "./setup.js";

const BASIC = { name: "basic", label: "ruleset.basic" };
const FULL = { name: "full", label: "ruleset.full" };

async function ruleSets() {
  /** @type {DuetFacts} */
  const { switches } = await gameFacts("duet");
  return [BASIC, FULL].map((set, at) => {
    const settings = Object.entries(switches).map(([name, values]) => [name, values[at]]);
    return { ...set, settings: Object.fromEntries(settings) };
  });
}

/** @type {Game<DuetView, DuetChoices, DuetFacts>} */
export const duet = {
  cooperative: true,
  secret: true,
  renderer: async () => (await import("./renderer.js")).renderer,
  styles: [
    "table.css",
    "path.css",
    "cards.css",
    "study.css",
    "screens.css",
    "examples.css",
    "companion.css",
  ].map((name) => new URL(name, import.meta.url)),
  art: {
    cover: artUrl("scene-duet"),
    place: (stage) => (placeOf(stage).name === "cage" ? undefined : placeOf(stage).picture),
    emblem: shared.artUrl("fox"),
    confetti: [artUrl("gem")],
    curtain: artUrl("card-back"),
  },
  setup,
  journey: { scenery: ["firs", "mushrooms", "firs", "gem", "firs"].map(artUrl) },
  puzzles: {},
  routes: {
    board: async () => (await import("./board-editor.js")).boardEditor,
    box: async () => (await import("./box/screen.js")).companion,
  },
  realTable: [{ icon: "two", label: "page.duet.box", route: "box" }],
  lessons: ["basics", "abilities"],
  pictures: async () => (await import("./pictures.js")).pictures(),
  links: [{ icon: "learn", label: "learn.duet.abilities", route: "learn/duet/abilities" }],
  ruleSets,
  ruleSettings: ({ switches }) => switches,
  sheets: [
    { name: "duet-aid-full", kind: "aid", ruleSet: FULL },
    { name: "duet-rules-full", kind: "rules", ruleSet: FULL },
    { name: "duet-aid", kind: "aid", ruleSet: BASIC },
    { name: "duet-rules", kind: "rules", ruleSet: BASIC },
    { name: "duet-puzzles", kind: "puzzles" },
  ],
  aids: [
    { name: "previews", label: "page.duet.aid.previews", about: "page.duet.aid.previews.about" },
    { name: "tracker", label: "page.duet.aid.tracker", about: "page.duet.aid.tracker.about" },
  ],
};
