import { t } from "../services/messages.js";
import { h } from "./dom.js";
import { card, note } from "./layout.js";

/** Shown until someone to race has been found, and has connected. */
export const lookingCard = () =>
  card(h("h2", { role: "status" }, t("anyone.looking")), note(t("anyone.otherwise")));
