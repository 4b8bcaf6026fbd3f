// Opening a record from a file.

import { playersOf, SEATS } from "../board/parts.js";
import { post, readPlayer } from "../lib/api.js";
import { openDialog } from "../lib/app.js";
import { readText } from "../lib/files.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { openTable, PARTNERS, rememberedChoices } from "../table/start.js";
import { button, pick, row } from "../ui/widgets.js";

/** A finished game opens to be looked through. An unfinished one asks who plays it on.
 * @param {File} file
 */
export async function importRecord(file) {
  const text = await screenLife().bind(readText(file));
  /** @type {Steps} */
  const { record, steps } = await post("study/steps", { record: text });
  const { game } = record;
  const { outcome, to_act } = steps[steps.length - 1];
  if (outcome) return openTable({ game, record, partner: "local" });

  const [{ bot }, player] = await Promise.all([rememberedChoices(game), readPlayer()]);
  const given = /** @type {Partial<BySeat<string>>} */ (record.names ?? {});
  const named = SEATS.find((seat) => player.name && given[seat] === player.name);
  const form = { seat: named ?? to_act[0], partner: /** @type {Choices["partner"]} */ ("bot") };
  const side = (/** @type {Seat} */ value) => ({
    value,
    label: playersOf({ names: given }).names[value],
    about: t(to_act.includes(value) ? "page.import.you-move" : "page.import.they-move"),
  });
  const start = () => {
    const partner = form.partner === "bot" ? bot : form.partner;
    return openTable({ game, record, seat: form.seat, partner });
  };
  const draw = () => {
    const partners = PARTNERS.map((value) => ({ value, label: t(`page.partner.${value}`) }));
    return [
      pick(t("page.partner"), partners, form.partner, (partner) =>
        Object.assign(form, { partner }),
      ),
      form.partner !== "local" &&
        pick(t("page.import.side"), SEATS.map(side), form.seat, (seat) =>
          Object.assign(form, { seat }),
        ),
      row(button(t("page.import.go"), start, { icon: "play", look: "primary" })),
    ];
  };
  openDialog({ title: () => t("page.import.title"), draw });
}
