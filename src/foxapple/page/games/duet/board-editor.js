// Entering a board by tapping: its spaces, gems, tiles, score and paws.

import { playersOf } from "../../js/board/parts.js";
import { withoutPlace } from "../../js/board/study.js";
import { checkOptions, gameFacts, post } from "../../js/lib/api.js";
import { go } from "../../js/lib/app.js";
import { h, range } from "../../js/lib/dom.js";
import { download, readText } from "../../js/lib/files.js";
import { say, t } from "../../js/lib/i18n.js";
import { readStored, writeStored } from "../../js/lib/storage.js";
import { saveChoices, savedChoices } from "../../js/table/start.js";
import {
  button,
  fileButton,
  fold,
  panel,
  row,
  stepper,
  textField,
  toggle,
} from "../../js/ui/widgets.js";
import { art } from "./art.js";
import { pathInPlay } from "./examples.js";
import { LEVELS } from "./setup.js";
import { pebble, spaceName } from "./spaces.js";

const MOST = { side: 9, gems: 9, tiles: 9, paws: 5, score: 1000, name: 40 };
const DECK = [..."DRS"].flatMap((suit) => range(10).map((index) => `${suit}${index + 1}`));
const RECORD = {
  format: "foxapple",
  version: 1,
  game: "duet",
  first: "A",
  deals: [DECK, DECK, DECK],
  moves: [],
};

/** @param {unknown} board an object, or a file's text @returns {Promise<DuetBoard>} */
async function checked(board) {
  /** @type {{board: DuetBoard}} */
  const options = await checkOptions("duet", { board }).catch((error) => {
    throw withoutPlace(error);
  });
  return options.board;
}

/** @param {string} label @param {number} value @param {[number, number]} limits
 * @param {(value: number) => unknown} onchange @param {Child} [picture]
 */
function counter(label, value, limits, onchange, picture) {
  return h(
    "div.counter",
    {},
    h("span", {}, label),
    stepper(label, value, limits, onchange, picture),
  );
}

/** @returns {Promise<PageScreen>} */
export async function boardEditor() {
  const choices = /** @type {DuetChoices} */ (savedChoices("duet"));
  /** @type {DuetFacts} */
  const facts = await gameFacts("duet");
  /** What has been entered is kept on the device, whole or not. @type {DuetBoard} */
  let board = readStored("board-draft") ?? choices.board ?? facts.boards[1];
  let chosen = 0;
  /** @type {Message | undefined} */
  let unwinnable;
  const spaces = () =>
    Object.keys(board.spaces)
      .map(Number)
      .sort((a, b) => a - b);
  const change = (/** @type {Partial<DuetBoard>} */ fields) => {
    board = { ...board, ...fields };
    unwinnable = undefined;
    if (!(chosen in board.spaces)) chosen = 0;
    writeStored("board-draft", board);
  };
  /** @param {number} gems @param {boolean} grows */
  const setCell = (gems, grows) =>
    change({ spaces: { ...board.spaces, [chosen]: `${gems}${grows ? "+" : ""}` } });
  /** @param {number} low @param {number} high */
  const setEnds = (low, high) => {
    const cells = range(high - low + 1).map((at) => [low + at, board.spaces[low + at] ?? "0"]);
    change({ spaces: Object.fromEntries(cells) });
  };
  const use = async () => {
    const own = await checked(board);
    // The host judges a game's start, and any order of the cards will do for one.
    const options = { ...choices.options, board: own };
    const record = { ...RECORD, options };
    /** @type {Warnings} */
    const { warnings } = await post("study/warnings", { record });
    unwinnable = warnings[0];
    if (unwinnable) return;
    saveChoices("duet", { board: own, options });
    writeStored("board-draft", null);
    go("new/duet");
  };
  const save = async () => {
    const text = JSON.stringify(await checked(board), null, 2);
    download("board.json", new Blob([text], { type: "application/json" }));
  };
  const load = async (/** @type {File} */ file) =>
    change({ name: "", ...(await checked(await readText(file))) });

  const spaceButton = (/** @type {number} */ space) => {
    const cell = board.spaces[space];
    const choose = () => {
      chosen = space;
    };
    const gems = t("count.gems", { count: Number(cell[0]) });
    return h(
      "button.spot",
      {
        key: space,
        type: "button",
        "aria-pressed": space === chosen,
        "aria-label": `${spaceName(space, playersOf({}).names)}: ${gems}`,
        onclick: choose,
      },
      pebble(space),
      h("span", {}, art("gem"), cell),
    );
  };
  const pawsCounter = (/** @type {number} */ paws, /** @type {number} */ index) =>
    counter(
      t("page.duet.board.rank", { rank: index + 1 }),
      paws,
      [0, MOST.paws],
      (count) => change({ paws: board.paws.with(index, count) }),
      art("paw"),
    );
  const draw = () => {
    const { names } = playersOf({});
    const [low, high] = [Math.min(...spaces()), Math.max(...spaces())];
    const [gems, grows] = [Number(board.spaces[chosen][0]), board.spaces[chosen].endsWith("+")];
    const side = (/** @type {Seat} */ seat) => t("page.duet.board.side", { name: names[seat] });
    const levelButton = (/** @type {DuetLevel} */ level) =>
      button(t(`level.${level}`), () => change({ name: "", ...facts.boards[level] }));
    return h(
      "div.page.setup",
      {},
      panel(
        t("page.duet.board.gems"),
        pathInPlay(board, {}, { lands: [chosen] }),
        h("p.about", {}, t("page.duet.board.about")),
        h(
          "div.spots",
          { role: "group", "aria-label": t("page.duet.level") },
          spaces().map(spaceButton),
        ),
        counter(
          t("page.duet.board.here", { space: spaceName(chosen, names) }),
          gems,
          [0, MOST.gems],
          (count) => setCell(count, grows),
          art("gem"),
        ),
        toggle(t("page.duet.board.grows"), "", grows, (on) => setCell(gems, on)),
      ),
      panel(
        t("page.duet.level"),
        counter(side("A"), -low, [1, MOST.side], (count) => setEnds(-count, high)),
        counter(side("B"), high, [1, MOST.side], (count) => setEnds(low, count)),
        counter(
          t("page.duet.board.tiles"),
          board.tiles,
          [1, MOST.tiles],
          (tiles) => change({ tiles }),
          art("forest"),
        ),
        counter(t("page.duet.score.board"), board.score, [0, MOST.score], (score) =>
          change({ score }),
        ),
        textField(t("page.duet.board.name"), board.name ?? "", (name) => change({ name }), {
          maxlength: MOST.name,
        }),
        h("fieldset", {}, h("legend", {}, t("page.duet.board.from")), row(LEVELS.map(levelButton))),
        fold(t("page.duet.board.paws"), false, board.paws.map(pawsCounter)),
        fold(
          t("page.duet.board.file"),
          false,
          row(
            button(t("page.duet.board.save"), save, { icon: "save" }),
            fileButton(t("page.duet.board.load"), load),
          ),
        ),
      ),
      h(
        "div.go",
        {},
        unwinnable && h("p.inset", { role: "alert" }, say(unwinnable)),
        button(t("page.duet.board.use"), use, { icon: "check", look: "primary.big" }),
      ),
    );
  };
  return { title: () => t("level.own"), draw };
}
