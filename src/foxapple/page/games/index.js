// The registry: one line for each game. The page lists them in alphabetical order.

export { apples } from "./apples/index.js";
export { duet } from "./duet/index.js";
