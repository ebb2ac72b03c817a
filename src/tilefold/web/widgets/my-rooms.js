// The rooms that the player hosts or plays in.

import { isolate, locale, t } from "../services/messages.js";
import { ownRooms } from "../services/rooms.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { badge } from "./layout.js";
import { linkCard } from "./link-card.js";
import { Status } from "./status.js";

/** @param {number} time the server's, in seconds @param {boolean} [withHour] */
export const dateText = (time, withHour) =>
  new Date(1000 * time).toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle: withHour ? "short" : undefined,
  });

/** @param {import("../services/rooms.js").OwnRoom} room */
function roomCard({ id, title, opened, seat, name, round_ends, closed, expires }) {
  const who = seat ? isolate(name ?? "") : t("room.hostTag");
  const when = round_ends
    ? t("room.openUntil", { date: dateText(round_ends, true) })
    : t(closed ? "room.closedUntil" : "room.keptUntil", { date: dateText(expires) });
  return linkCard(
    `#/room/${id}`,
    badge(closed ? 15 : seat ? 4 : 10, icon(closed ? "lock" : "people")),
    isolate(title) || t("room.untitled", { date: dateText(Date.parse(`${opened}T12:00`) / 1000) }),
    [who, when].filter(Boolean).join(" · "),
  );
}

/** It shows nothing if there are none. @param {boolean} withClosed */
export function myRooms(withClosed) {
  const status = new Status();
  const list = h("div", { id: "my-rooms", class: "slot" });
  async function load() {
    const rooms = (await ownRooms()).filter(({ closed }) => withClosed || !closed);
    if (rooms.length) fill(list, h("h2", {}, t("room.mine")), ...rooms.map(roomCard));
  }
  // A short list is only a shortcut to the whole one, which says why it failed.
  if (withClosed) status.run(load, t("loading"));
  else load().catch(() => {});
  return h("div", { class: "slot" }, list, status.element);
}
