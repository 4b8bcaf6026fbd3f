// What every screen knows of this profile: who it is, and what waits for it.

/** `asked` is set once the page has asked for a name, whatever the answer.
 * @type {Partial<Person> & {asked?: boolean}}
 */
export const me = {};

/** @type {Inbox} */
export const inbox = { tables: [], challenges: [], friends: [] };

/** Count what waits, apart from the game that is on the screen. */
export function waitingCount() {
  const elsewhere = inbox.tables.filter(({ id }) => !location.hash.startsWith(`#/table/${id}`));
  return elsewhere.length + inbox.challenges.length;
}
