// The offline app's own refusals, in the form that the operations give theirs.

/** @param {Offline.Reason | "print.network"} reason @returns {Offline.Answer} */
export function refusal(reason) {
  return { status: 503, body: { error: { key: `page.device.${reason}` } } };
}
