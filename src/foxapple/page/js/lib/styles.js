// Style sheets that are loaded on demand.

/** @type {Map<string, Promise<unknown>>} */
const requested = new Map();

/** Add style sheets to the page, once each, and wait until they apply. @param {URL[]} [urls] */
export function loadStyles(urls = []) {
  return Promise.all(urls.map(({ href }) => requested.get(href) ?? request(href)));
}

/** @param {string} href */
function request(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const loaded = new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      requested.delete(href); // so that the next screen tries again
      link.remove();
      reject(new Error(`${href} did not load`));
    };
  });
  requested.set(href, loaded);
  document.head.append(link);
  return loaded;
}
