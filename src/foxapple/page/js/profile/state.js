// What every screen knows of its player: who they are, who shares the device, and what waits.

/** @type {Player} */
export const me = { id: "", name: "", face: "", settings: {} };

/** This device's players, `me` among them. @type {Player[]} */
export const players = [];

/** @type {Inbox} */
export const inbox = { tables: [], invitations: [], friends: [], at_risk: false };

/** The friend whose messages the screen itself shows. */
export const talking = { to: "" };

/** @param {string | null | undefined} id */
export function playerHere(id) {
  return players.find((each) => each.id === id);
}

/** @param {string | null | undefined} id */
export function friendOf(id) {
  return inbox.friends.find((each) => each.id === id);
}

/** Return one who shares this device, or a friend. @param {string | null | undefined} id */
export function personOf(id) {
  return playerHere(id) ?? friendOf(id);
}

/** Return the friends whose messages wait. A child is shown none. */
export function writers() {
  return inbox.friends.filter(({ unread }) => unread && !me.settings.child);
}

/** Count what waits, apart from what is on the screen. */
export function waitingCount() {
  const elsewhere = inbox.tables.filter(({ id }) => !location.hash.startsWith(`#/table/${id}`));
  const unread = writers().filter(({ id }) => id !== talking.to);
  return elsewhere.length + inbox.invitations.length + unread.length;
}
