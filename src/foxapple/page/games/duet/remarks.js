// What a bot partner says. It reads only how tricks ended and what lies on the path, which both see.

import { t } from "../../js/lib/i18n.js";

/** @param {Pick<DuetView, "gems">} view */
export function gemsLeft({ gems }) {
  return Object.values(gems).reduce((sum, count) => sum + count, 0);
}

/** @param {Pick<DuetView, "events" | "gems" | "round" | "outcome">} view */
export function remark(view) {
  const { events, round, outcome } = view;
  /** How each trick ended. @type {{n: number, kind: string}[]} */
  const tricks = [];
  for (const { n, kind } of events) {
    if (kind === "trick") tricks.push({ n, kind });
    else if (tricks.length && (kind === "gem" || kind === "off")) tricks.splice(-1, 1, { n, kind });
  }
  const { n = -1, kind = "" } = tricks.at(-1) ?? {};
  const run = tricks.length - 1 - tricks.findLastIndex((trick) => trick.kind !== "gem");
  const first = tricks.filter((trick) => trick.kind === "gem").length === 1;
  /** @type {["won" | "lost" | "hello" | "off" | "last" | "run" | "gem", unknown][]} */
  const occasions = [
    [outcome?.winners.length ? "won" : "lost", outcome],
    ["hello", round === 1 && !kind],
    ["off", kind === "off"],
    ["last", run && gemsLeft(view) === 1],
    ["run", run === 3],
    ["gem", run && first],
  ];
  const [occasion] = occasions.find(([, holds]) => holds) ?? [];
  return occasion && { n, text: t(`page.duet.says.${occasion}`) };
}
