// 22 Apples, as the page's registry knows it.

import { checkOptions, Refusal } from "../../js/lib/api.js";
import { t } from "../../js/lib/i18n.js";
import { shared } from "../../js/ui/art.js";
import { AVATARS } from "../../js/ui/portrait.js";
import { artUrl } from "./art.js";
import { setup } from "./setup.js";

/** The printed set and rules have the brown tokens that the visitor has entered, if they are a whole set.
 * @type {NonNullable<Sheet<ApplesChoices>["prepare"]>}
 */
async function prepare({ options }) {
  if (!options.faces) return {};
  try {
    /** @type {ApplesOptions} */
    const { faces } = await checkOptions("apples", { rotten: true, faces: options.faces });
    if (!faces) return {};
    const named = [...faces].map(([colour, apples]) => ({
      key: colour === "g" ? "token.g" : "token.r",
      params: { count: Number(apples) },
    }));
    const note = { key: "page.apples.faces.printed", params: { faces: named } };
    return { fields: { faces: String(faces) }, note };
  } catch (error) {
    if (!(error instanceof Refusal) || error.temporary) throw error;
    return { note: { key: "page.apples.faces.unfinished" } };
  }
}

/** @param {TableFields} table @param {Names} names */
function describeDeal({ deal, deal_for, stage }, names) {
  if (stage) return t("page.apples.dealt.stage");
  if (deal !== "winnable" && deal !== "drawn") return;
  if (deal === "winnable" && deal_for === names.you) return t("page.apples.dealt.yours");
  return t(`page.apples.dealt.${deal}`, { name: names[deal_for] });
}

/** @type {Game<ApplesView, ApplesChoices, ApplesFacts>} */
export const apples = {
  cooperative: false,
  secret: false,
  renderer: async () => (await import("./renderer.js")).renderer,
  styles: ["orchard.css", "baskets.css", "table.css", "screens.css", "study.css"].map(
    (name) => new URL(name, import.meta.url),
  ),
  art: {
    cover: artUrl("scene-apples"),
    emblem: artUrl("picker"),
    faces: Object.fromEntries([
      ...["squirrel", "badger", "dog"].map((name) => [name, artUrl(name)]),
      ...AVATARS.map((name) => [name, shared.artUrl(`avatars/${name}`)]),
    ]),
    confetti: [artUrl("apple-g"), artUrl("apple-r")],
  },
  setup,
  journey: { scenery: ["tree-r", "fence", "tree-g", "tree-r", "tree-g"].map(artUrl) },
  lessons: ["basics"],
  puzzles: {
    unnamed: true,
    analysis: ({ start }) => `analysis/${encodeURIComponent(String(start))}`,
  },
  describeDeal,
  pictures: async () => (await import("./pictures.js")).pictures(),
  routes: {
    analysis: async () => (await import("./analysis.js")).analysis,
    faces: async () => (await import("./faces.js")).faces,
  },
  links: [{ icon: "search", label: "page.analysis", route: "analysis" }],
  sheets: [
    { name: "apples", kind: "set", prepare },
    { name: "apples-pencil", kind: "pencil" },
    { name: "puzzles", kind: "puzzles" },
    { name: "apples-aid", kind: "aid" },
    { name: "apples-rules", kind: "rules", prepare },
  ],
  aids: [
    {
      name: "evaluations",
      label: "page.apples.aid.evaluations",
      about: "page.apples.aid.evaluations.about",
    },
  ],
};
