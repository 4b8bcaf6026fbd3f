// Names and faces: their form, the row that switches players, and choosing whom to play with.

import { hello } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { screenLife, Task } from "../lib/lifetime.js";
import { changeMe } from "../lib/outbox.js";
import { shared } from "../ui/art.js";
import { ask } from "../ui/confirm.js";
import { AVATARS, portrait } from "../ui/portrait.js";
import { button, textField, toggle } from "../ui/widgets.js";
import { addPlayer, become } from "./device.js";
import { passGate } from "./gate.js";
import { readInbox } from "./inbox.js";
import { inbox, me, playerHere, players } from "./state.js";

/** @typedef {Omit<Person, "id"> & {child?: boolean}} Likeness */

/** @param {Likeness} person */
export function nameOf({ name }) {
  return name.trim() || t("page.player");
}

/** Each change to `me` is saved as it is made.
 * @param {number} longest @param {() => unknown} [onenter] @param {Likeness} [person]
 */
export function identityFields(longest, onenter, person = me) {
  const own = person === me;
  const change = (/** @type {Partial<Likeness>} */ changes) =>
    own ? changeMe(changes) : Object.assign(person, changes);
  const choice = (/** @type {(typeof AVATARS)[number]} */ face) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: own ? "face" : "new-face",
        "aria-label": t(`page.avatar.${face}`),
        checked: person.face === face,
        onchange: () => change({ face }),
      }),
      portrait({ face }),
    );
  return [
    textField(t(own ? "page.name" : "page.name.new"), person.name, (name) => change({ name }), {
      maxlength: longest,
      autocomplete: own ? "nickname" : "off",
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && onenter?.(),
    }),
    h(
      "fieldset.pick",
      {},
      h("legend", {}, t("page.avatar")),
      h("div.segments.avatars", {}, AVATARS.map(choice)),
    ),
  ];
}

/** @param {boolean | undefined} on @param {(on: boolean) => unknown} onchange */
export function childToggle(on, onchange) {
  return toggle(t("page.child"), t("page.child.about"), on, onchange);
}

/** Draw people as buttons. One with no id is the bot. @param {Person[]} people @param {(id: string) => unknown} onchoose
 * @param {string} [chosen]
 */
export function faces(people, onchoose, chosen) {
  const face = (/** @type {Person} */ person) => {
    const picture = person.id ? portrait(person) : h("span.avatar.likeness", {}, shared.art("bot"));
    const pressed = chosen === undefined ? null : person.id === chosen;
    const props = { key: person.id, "aria-pressed": pressed, onclick: () => onchoose(person.id) };
    return h("button.button.plain", props, picture, h("bdi", {}, nameOf(person)));
  };
  return h(
    "div.people",
    { role: "group", "aria-label": t("page.setup.players") },
    people.map(face),
  );
}

/** Draw the device's players, if it has several. A tap opens `route` as that one. */
export function playerSwitch(route = "") {
  const change = async (/** @type {string} */ id) => {
    if (playerHere(id)?.settings.child || (await passGate())) await become(id, route);
  };
  return players.length > 1 && faces(players, change, me.id);
}

/** @param {string} [taken] the face of someone who is not on this device */
function freeFace(taken) {
  const used = [taken, ...players.map(({ face }) => face)];
  return AVATARS.find((face) => !used.includes(face)) ?? "fox";
}

/** Whoever types no name is called by their face. @param {Likeness} person */
function nameToUse({ name, face }) {
  return name.trim() ? name : t(`page.avatar.${AVATARS.find((each) => each === face) ?? "fox"}`);
}

/** Give the player a face and a name, where they have chosen none.
 * @param {string} [taken] the other player's face
 */
export function completeMe(taken) {
  if (!me.face) changeMe({ face: freeFace(taken) });
  if (!me.name.trim()) changeMe({ name: nameToUse(me) });
}

/** Ask for a name and a face, and then `save` them.
 * @param {string} title @param {Likeness} person @param {() => string | Promise<string>} save
 * @returns {Promise<string | undefined>} the player's id
 */
async function askLikeness(title, person, save) {
  const { limits } = await hello();
  const saving = new Task();
  return ask(title, (answer) => {
    const done = () =>
      saving.run(async () => {
        person.name = nameToUse(person);
        answer(await save());
      });
    return [
      identityFields(limits.name, done, person),
      person !== me && childToggle(person.child, (child) => Object.assign(person, { child })),
      h("div.go", {}, button(t("page.profile.ask.done"), done, { look: "primary.big" })),
    ];
  });
}

/** Before playing with others, a player needs a face and a name. Tell whether they have them. */
async function askName() {
  if (!me.face) changeMe({ face: freeFace() });
  if (me.name.trim()) return true;
  const save = () => {
    changeMe({ name: me.name });
    return "named";
  };
  return Boolean(await askLikeness("page.profile.ask", me, save));
}

/** Add a person to this device, and return their id unless that is called off. */
export async function askNewPlayer(name = "") {
  if (!(await askName())) return;
  const person = { name, face: freeFace(), child: false };
  return askLikeness("page.players.new", person, () => addPlayer(person));
}

/** Ask who takes the other seat. Null stands for whoever opens a link, and undefined for nobody.
 * @param {"local" | "friend"} partner @param {string} [guest] a name to suggest for a newcomer
 * @returns {Promise<string | null | undefined>}
 */
export async function askOther(partner, guest) {
  if (!(await askName())) return;
  const local = partner === "local";
  if (!local) await screenLife().bind(readInbox());
  const known = local ? players.filter(({ id }) => id !== me.id) : inbox.friends;
  const label = local ? "page.players.add" : "page.partner.link";
  /** @type {string | null | undefined} */
  const chosen = known.length
    ? await ask("page.partner", (answer) => [
        faces(known, answer),
        button(t(label), () => answer(null), { icon: "plus" }),
      ])
    : null;
  return local && chosen === null ? askNewPlayer(known.length ? "" : guest) : chosen;
}
