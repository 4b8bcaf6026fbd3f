// Opening a file, as the record or the profile that it turns out to be.

import { playersOf, SEATS } from "../board/parts.js";
import { post, Refusal } from "../lib/api.js";
import { go, openDialog } from "../lib/app.js";
import { readText } from "../lib/files.js";
import { hasKey, t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { addProfile } from "../profile/file.js";
import { me } from "../profile/state.js";
import { openTable, openWithCompany, PARTNERS, rememberedChoices } from "../table/start.js";
import { button, pick, row } from "../ui/widgets.js";

const LARGEST_FILE = 200_000_000;
/** A text of up to this many letters fits one request, however it has to be escaped. */
const LONGEST_SENT = 150_000;

/** @param {File} file */
export async function openFile(file) {
  const data = await parse(await screenLife().bind(readText(file, LARGEST_FILE)));
  const isFormat = (/** @type {unknown} */ value) => /^\s*foxapple-profile\s*$/i.test(`${value}`);
  if (!Object.values(data).some(isFormat)) return importRecord(data);
  await addProfile(data);
  go(location.hash.slice(2));
}

/** The host's reader names a fault's line and position in the player's language.
 * @param {string} text @returns {Promise<Json>}
 */
async function parse(text) {
  if (text.length <= LONGEST_SENT) return post("study/json", { text });
  try {
    return Object(JSON.parse(text));
  } catch (error) {
    throw new Refusal({ key: "page.profile.file.bad", params: { cause: Object(error).message } });
  }
}

/** A finished game opens to be looked through. An unfinished one asks who plays it on.
 * @param {Json} record one that a page exported says at which `table` it was played
 */
async function importRecord(record) {
  /** @type {Steps} */
  const { record: read, steps } = await post("study/steps", { record });
  const { game } = read;
  const { outcome, to_act } = steps[steps.length - 1];
  /** @type {{partner?: Bot, seat?: Seat}} */
  const source = Object(record.table);
  const rival = hasKey(["bot", source.partner].join(".")) ? source.partner : undefined;
  const given = /** @type {Partial<BySeat<string>>} */ (read.names ?? {});
  const named = SEATS.find((seat) => me.name && given[seat] === me.name.trim());
  const own = named ?? SEATS.find((seat) => seat === source.seat);
  if (outcome) return openTable({ game, record, seat: own, partner: rival ?? "local" });

  const form = { seat: own ?? to_act[0], partner: /** @type {Choices["partner"]} */ ("bot") };
  const side = (/** @type {Seat} */ value) => ({
    value,
    label: playersOf({ names: given }).names[value],
    about: t(to_act.includes(value) ? "page.import.you-move" : "page.import.they-move"),
  });
  const start = () => {
    const partner = form.partner === "bot" ? (rival ?? rememberedChoices(game).bot) : form.partner;
    return openWithCompany({ game, record, seat: form.seat, partner });
  };
  const draw = () => {
    const partners = PARTNERS.map((value) => ({ value, label: t(`page.partner.${value}`) }));
    return [
      pick(t("page.partner"), partners, form.partner, (partner) =>
        Object.assign(form, { partner }),
      ),
      pick(t("page.import.side"), SEATS.map(side), form.seat, (seat) =>
        Object.assign(form, { seat }),
      ),
      row(button(t("page.import.go"), start, { icon: "play", look: "primary" })),
    ];
  };
  openDialog({ title: () => t("page.import.title"), draw });
}
