// All that the rest of the page needs of the coach. Each function's file documents its types.

export { assess } from "./advice.js";
export { readCoach } from "./data.js";
export { judgeAll } from "./grades.js";
export { recurringHabit } from "./habits.js";
export { advise } from "./hints.js";
export { choicesOf, profileOf } from "./manner.js";
export { bestMove, playOut } from "./play.js";
export { reviewGame } from "./review.js";
