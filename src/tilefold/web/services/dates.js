import { language } from "./messages.js";

/** @param {number} time in milliseconds */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
