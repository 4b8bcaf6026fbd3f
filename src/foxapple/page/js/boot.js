// Loads the page, or says why it cannot. This file is ES5 and holds its own words, because it
// must work in a browser that is too old for the rest, and when the catalogue does not come.
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has none

(function () {
  var PATIENCE_MS = 20000;
  var OLD = {
    en: "This browser is too old for Foxapple. Update it, or use another:",
    ru: "Этот браузер слишком старый для Foxapple. Обновите его или откройте другой:",
    uk: "Цей браузер застарий для Foxapple. Оновіть його або відкрийте інший:",
  };
  var FAILED = {
    en: "Foxapple did not load. Check the connection. Your games are saved.",
    ru: "Foxapple не загрузился. Проверьте соединение. Ваши партии сохранены.",
    uk: "Foxapple не завантажився. Перевірте з’єднання. Ваші партії збережено.",
  };
  var app = /** @type {HTMLElement} */ (document.getElementById("app"));

  /** @param {Element} parent @param {string} tag @param {string} text */
  function add(parent, tag, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  }

  /** @param {Record<string, string>} words by language */
  function tell(words) {
    var panel = add(app, "div", "");
    panel.className = "unstarted";
    panel.setAttribute("role", "alert");
    add(panel, "h1", "Foxapple");
    Object.keys(words).forEach(function (lang) {
      add(panel, "p", words[lang]).lang = lang;
    });
    return panel;
  }

  function fail() {
    if (app.firstChild) return;
    add(tell(FAILED), "button", "Try again · Ещё раз · Ще раз").onclick = function () {
      location.reload();
    };
  }

  /** Of all that the page needs, these three styles came last to the browsers. */
  function isRecent() {
    if (!window.CSS || !window.HTMLDialogElement) return false;
    return CSS.supports("selector(&) and selector(:has(a)) and (grid-template-rows: subgrid)");
  }

  if (!isRecent()) {
    add(tell(OLD), "p", "Safari 16.5 (iOS 16.5), Chrome 117, Edge 117, Firefox 121.");
    return;
  }
  var main = document.createElement("script");
  main.type = "module";
  main.src = "js/main.js";
  main.onerror = fail;
  addEventListener("error", fail);
  setTimeout(fail, PATIENCE_MS);
  document.head.appendChild(main);
})();
