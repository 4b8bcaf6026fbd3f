// Buttons and form fields.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "./icons.js";

/** The props of a control that a child does not see. */
export const GROWN_UP = { class: { "grown-up": true } };

/**
 * @param {string} label
 * @param {(() => unknown) | string} action what it does, or the route that it links to
 * @param {{icon?: string, look?: string, disabled?: boolean} & Props} [more]
 */
export function button(label, action, { icon: name, look = "plain", disabled, ...props } = {}) {
  const content = [name && icon(name), h("span", {}, label)];
  if (typeof action === "string") {
    return h(`a.button.${look}`, { href: `#/${action}`, ...props }, content);
  }
  // Not the disabled attribute: that would drop the keyboard's focus.
  const state = { "aria-disabled": disabled || null, onclick: () => disabled || action() };
  return h(`button.button.${look}`, { type: "button", ...state, ...props }, content);
}

/** @param {string} name @param {string} label @param {(() => unknown) | string} action
 * @param {Props} [more]
 */
export function iconButton(name, label, action, more) {
  return button(label, action, { icon: name, look: "round", title: label, ...more });
}

/**
 * Draw one choice of several, as a row of radio buttons with a line about the chosen one.
 * @template T
 * @param {string} legend
 * @param {{value: T, label: string, about?: string}[]} choices
 * @param {T} chosen
 * @param {(value: T) => unknown} onchoose
 */
export function pick(legend, choices, chosen, onchoose) {
  const about = choices.find(({ value }) => value === chosen)?.about;
  const option = (/** @type {(typeof choices)[0]} */ { value, label }) => {
    const state = { checked: value === chosen, onchange: () => onchoose(value) };
    return h("label", {}, h("input", { type: "radio", name: legend, ...state }), label);
  };
  return h(
    "fieldset.pick",
    {},
    h("legend", {}, legend),
    h("div.segments", {}, choices.map(option)),
    about && h("p.about", {}, about),
  );
}

/** @param {string} label @param {string} about @param {boolean | undefined} on
 * @param {(on: boolean) => unknown} onchange @param {Child} [picture]
 */
export function toggle(label, about, on, onchange, picture) {
  return h(
    "label.toggle",
    {},
    picture,
    h("span.toggle-text", {}, h("b", {}, label), about && h("span.about", {}, about)),
    h("input", { type: "checkbox", checked: Boolean(on), onchange: () => onchange(!on) }),
  );
}

/** @param {string} label @param {string} value @param {(value: string) => unknown} oninput
 * @param {Props} [props]
 */
export function textField(label, value, oninput, props) {
  const input = (/** @type {{target: HTMLInputElement}} */ e) => oninput(e.target.value);
  const field = h("input", { type: "text", value, oninput: input, ...props });
  return h("label.field", {}, h("span", {}, label), field);
}

/** @param {string} label @param {(file: File) => unknown} onfile */
export function fileButton(label, onfile) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    target.value = ""; // so that a corrected file of the same name can be chosen again
    return file && onfile(file);
  };
  const input = h("input", { type: "file", accept: ".json,application/json,text/plain", onchange });
  return h("label.button.plain.file", {}, icon("open"), h("span", {}, label), input);
}

/** Draw a number between two buttons that change it.
 * @param {string} label @param {number} value @param {[number, number]} limits
 * @param {(value: number) => unknown} onchange @param {Child} [picture]
 */
export function stepper(label, value, [least, most], onchange, picture) {
  /** @param {string} name @param {string} words @param {number} to */
  const step = (name, words, to) =>
    iconButton(name, words, () => onchange(to), { key: name, disabled: to < least || to > most });
  return h(
    "div.stepper",
    { role: "group", "aria-label": label },
    step("minus", t("page.fewer"), value - 1),
    h("output", {}, picture, value),
    step("plus", t("page.one-more"), value + 1),
  );
}

/** Fold rare choices out of the way. @param {string} label @param {boolean} open at first
 * @param {Child[]} content
 */
export function fold(label, open, ...content) {
  return h("details.fold", { open }, h("summary", {}, label), h("div.form", {}, content));
}

/** @param {Child[]} buttons */
export function row(...buttons) {
  return h("div.buttons", {}, buttons);
}

/** @param {string} title @param {Child[]} content */
export function panel(title, ...content) {
  return h("section.panel.form", {}, h("h2", {}, title), content);
}
