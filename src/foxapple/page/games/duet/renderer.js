// Draws and animates the Duet, and puts its moves and events into words.

import { h } from "../../js/lib/dom.js";
import { percent, t } from "../../js/lib/i18n.js";
import { art } from "./art.js";
import { cardName } from "./cards.js";
import { frames } from "./frames.js";
import { parseMove, suitOf } from "./notation.js";
import { forestPath } from "./path.js";
import { remark } from "./remarks.js";
import { spaceName } from "./spaces.js";
import { isFreed, onTable, stage } from "./stage.js";

const SAID_TO_ONE = /** @type {const} */ ([
  "deal",
  "play",
  "foxes",
  "swap",
  "keep",
  "give",
  "trick",
]);

/** @param {DuetView} view @param {Names} names */
function prompt({ legal, phase, to_act, trick: [led] }, names) {
  if (!legal.length || phase === "pause" || phase === "over") {
    return t("page.waiting-for", { name: names[to_act[0] ?? "A"] });
  }
  if (phase !== "play") return t(`page.duet.do.${phase}`);
  if (!led) return t("page.duet.do.lead");
  const suit = suitOf(led);
  const bound = legal.map(parseMove).every((move) => "card" in move && suitOf(move.card) === suit);
  return t(`page.duet.do.${bound ? "follow" : "any"}`, { suit: t(`suit.${suit}`) });
}

/** @param {DuetEvent} event @param {Names} names */
function describe(event, names) {
  /** @type {GameEvent & {cards?: string[], target?: Seat, number?: number, space?: number}} */
  const { seat, cards = [], target, number = 0, space = 0 } = event;
  const [card, second] = cards.map(cardName);
  const params = {
    name: seat && names[seat],
    target: target && names[target],
    card,
    second,
    count: Math.abs(number),
    space: spaceName(space, names),
  };
  const { kind } = event;
  const bare =
    ((kind === "give" || kind === "gifts") && !card) ||
    (kind === "move" && !number) ||
    (kind === "tile" && !space);
  const own = SAID_TO_ONE.find((each) => each === kind);
  if (own && !bare && names.you === (target ?? seat)) return t(`page.duet.you.${own}`, params);
  return t(bare ? `event.duet.${kind}.bare` : `event.duet.${kind}`, params);
}

/** Finished tricks lie face down until the game ends, unless the table keeps them open.
 * @param {BoardView<DuetView>} view
 */
function logged({ events, open_tricks, outcome }) {
  if (open_tricks || outcome) return events;
  const { plays } = onTable(events);
  return events.filter((event) => event.kind !== "play" || plays.includes(event));
}

/** Tell each finished trick in one line, which takes the place of its cards.
 * @param {BoardView<DuetView>} view @param {Names} names
 */
function lines({ events, open_tricks, outcome }, names) {
  /** @type {(Line & {kind: DuetEvent["kind"]})[]} */
  let told = [];
  for (const [at, event] of events.entries()) {
    if (["move", "gem", "off"].includes(event.kind)) continue;
    if (event.kind !== "trick") {
      told.push({ ...event, text: describe(event, names) });
      continue;
    }
    const [walk, gem] = events.slice(at + 1, at + 3);
    const words = [
      describe(event, names),
      (open_tricks || outcome) && `(${event.cards.map(cardName).join(", ")})`,
      walk?.kind === "off" && t("page.duet.line.off"),
      walk?.kind === "move" &&
        t(gem?.kind === "gem" ? "page.duet.line.gem" : "page.duet.line.walk", {
          count: Math.abs(walk.number),
        }),
    ];
    told = told.filter(({ kind }) => kind !== "play");
    told.push({ ...event, text: words.filter(Boolean).join(" ") });
  }
  return told;
}

/** @param {DuetView} view */
function finale(view) {
  const earned = view.score_parts;
  if (!earned) return { picture: art("ending-lost", "finale") };
  const parts = /** @type {DuetScorePart[]} */ (Object.keys(earned))
    .filter((kind) => earned[kind] || kind === "board")
    .map((kind) => ({ label: t(`page.duet.score.${kind}`), points: earned[kind] }));
  if (!isFreed(view))
    return { picture: art("scene-duet", "finale"), words: t("page.duet.nearer"), parts };
  return { picture: art("ending-freed", "finale"), words: t("page.duet.freed"), parts };
}

/** Turn "this player" and "the other player" into "you" and "your partner".
 * @param {Message} reason @param {boolean} toMover @returns {Message}
 */
function address(reason, toMover) {
  /** @param {string} _ @param {string} start @param {string} whose */
  const direct = (_, start, whose) =>
    start + ((whose === "player") === toMover ? "you" : "your-partner");
  const neutral = /("coach\.duet\.(?:side|to)\.)(player|partner)/g;
  return JSON.parse(JSON.stringify(reason).replace(neutral, direct));
}

/** @param {string} text @param {Names} names */
function moveName(text, names) {
  const move = parseMove(text);
  switch (move.kind) {
    case "play":
      return cardName(move.card);
    case "swap":
    case "give":
      return t(`page.duet.move.${move.kind}`, { card: cardName(move.card) });
    case "foxes":
    case "forest":
      if (move.target === names.you) return t(`page.duet.move.${move.kind}.you`);
      if (move.target === names.you) return t(`page.duet.move.${move.kind}.you`);
      return t(`page.duet.move.${move.kind}`, { name: names[move.target] });
    case "move": {
      if (!move.steps) return t("page.duet.move.stay");
      const side = move.steps < 0 ? "A" : "B";
      const params = { towards: names[side], count: Math.abs(move.steps) };
      return t(side === names.you ? "page.duet.move.home" : "page.duet.move.move", params);
    }
    case "keep":
      return t("page.duet.move.keep");
    case "resign":
      return t("page.give-up");
  }
}

/** @param {Json} board @param {Names} names */
function overview(board, names) {
  const view = /** @type {DuetView} */ (/** @type {unknown} */ (board));
  const count = Object.values(view.gems).reduce((sum, gems) => sum + gems, 0);
  return h(
    "div.wall-path",
    {},
    h("div.glade-still", {}, forestPath(view, { near: "A", names })),
    `${t("page.duet.round", { round: view.round })} · ${t("count.gems", { count })}`,
  );
}

/** @type {Renderer<DuetView>} */
export const renderer = {
  stage,
  prompt,
  describe,
  moveName,
  ending: ({ reason, points }) => t(`result.duet.${reason}`, { score: points.A }),
  frames,
  remark,
  lines,
  finale,
  overview,
  address,
  logged,
  standing: (chance) => ({
    height: chance,
    text: t("page.duet.standing", { chance: percent(chance) }),
  }),
};
