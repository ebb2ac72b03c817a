// The drawing for something done. It is apart from icons.js, which the first screen loads.

import { drawing } from "./icons.js";

export const TICK = "M6 12.5l4 4 8-9";

export const tick = () => drawing(TICK, "tick");
