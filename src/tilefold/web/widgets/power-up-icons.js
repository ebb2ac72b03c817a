// The pictures of Swap and Remove. They are apart from icons.js, which is part of the first load.

import { drawing } from "./icons.js";

const PATHS = {
  swap: "M5 8h14M15 4l4 4-4 4M19 16H5M9 12l-4 4 4 4",
  remove: "M8 4h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4M9 9l6 6M15 9l-6 6",
};

/** @param {keyof typeof PATHS} name */
export const powerUpIcon = (name) => drawing(PATHS[name]);
