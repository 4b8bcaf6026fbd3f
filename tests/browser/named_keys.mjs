// Prints, as JSON, every catalogue key that the page's scripts can name.
//
//   node named_keys.mjs TSCONFIG FAMILY...
//
// A key is a string that starts with a family, such as "page.", or any text in the first argument
// of `t`. The compiler's types give each placeholder of a template its values. The text of a
// placeholder whose type is no union of literals is printed between « and », and matches no key.

import { resolve } from "node:path";
import * as ast from "typescript/ast/is";
import { API } from "typescript/sync";

/** The first argument of these is a selector, a prefix or a storage name, and never a key. */
const NOT_KEYS = ["h", "keysUnder", "readStored", "writeStored"];

const [config, ...families] = process.argv.slice(2);
const api = new API();
const [{ program, checker }] = api
  .createSnapshot({ openProjects: [resolve(config)] })
  .getProjects();

function valuesOf(expression) {
  const type = checker.getTypeAtLocation(expression);
  const members = type.isUnionType() ? type.getTypes() : [type];
  return members.map((each) => (each.isLiteralType() ? each.value : `«${expression.getText()}»`));
}

/** Return every text that a literal or a template can be, or null for any other node. */
function textsOf(node) {
  if (ast.isStringLiteralLikeNode(node)) return [node.text];
  if (!ast.isTemplateExpression(node)) return null;
  let texts = [node.head.text];
  for (const { expression, literal } of node.templateSpans) {
    const values = valuesOf(expression);
    texts = texts.flatMap((text) => values.map((value) => `${text}${value}${literal.text}`));
  }
  return texts;
}

/** Return the function and the position of the argument that a node is a possible value of. */
function callOf(node) {
  const { parent } = node;
  const branch = ast.isConditionalExpression(parent) && parent.condition !== node;
  if (branch || ast.isParenthesizedExpression(parent)) return callOf(parent);
  if (!ast.isCallExpression(parent)) return [];
  return [parent.expression.getText(), [...parent.arguments].indexOf(node)];
}

const named = [];

function visit(node, file) {
  const texts = textsOf(node);
  if (texts) {
    const [callee, position] = callOf(node);
    const topic = callee === "gameText" && position === 1;
    const exempt = position === 0 && NOT_KEYS.includes(callee);
    const translated = callee === "t" && position === 0;
    for (const text of exempt ? [] : texts) {
      if (topic) named.push({ file, key: `page.${text}`, rewordable: true });
      else if (translated || families.some((family) => text.startsWith(`${family}.`))) {
        named.push({ file, key: text, rewordable: false });
      }
    }
  }
  node.forEachChild((child) => visit(child, file));
}

for (const file of program.getRootFileNames()) {
  if (file.endsWith(".js")) visit(program.getSourceFile(file), file);
}
api.close();
console.log(JSON.stringify(named));
