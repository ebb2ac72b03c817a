// The drawing for something done. It is apart from icons.js, which the first screen loads.

export const TICK = "M6 12.5l4 4 8-9";
