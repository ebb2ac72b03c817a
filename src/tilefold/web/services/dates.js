import { locale } from "./messages.js";

/** @param {number} time in milliseconds */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
