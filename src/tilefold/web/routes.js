// Every place, and its address. docs/playing.md lists them.

import * as play from "./screens/play/screen.js";

/**
 * @typedef {import("./services/navigation.js").Params} Params
 * @typedef {{mount: (root: HTMLElement, params: Params, signal: AbortSignal) => unknown}} Screen
 */

/** @type {{name: string, href: string, picture: import("./widgets/icons.js").IconName}[]} */
export const TABS = [
  { name: "play", href: "#/", picture: "board" },
  { name: "learn", href: "#/learn", picture: "learn" },
  { name: "compete", href: "#/compete", picture: "flag" },
  { name: "games", href: "#/games", picture: "games" },
  { name: "settings", href: "#/settings", picture: "settings" },
];

const replay = () => import("./screens/replay/screen.js");
const leaderboard = () => import("./screens/leaderboard/screen.js");

/** The path, the tab that it lies under, its screen, and any `rival` that the query must name.
 * @type {[RegExp, string, () => Promise<Screen>, string?][]} */
const ROUTES = [
  [/^\/rules$/, "play", () => import("./screens/rules/screen.js")],
  [/^\/rules\/own$/, "play", () => import("./screens/own-rules/screen.js")],
  [/^\/analysis$/, "play", () => import("./screens/analysis/screen.js")],
  [/^\/learn\/lessons\/(.+)$/, "learn", () => import("./screens/learn/lesson.js")],
  [/^\/learn\/themes\/(.+)$/, "learn", () => import("./screens/learn/theme.js")],
  [/^\/learn\/puzzles\/(.+)$/, "learn", () => import("./screens/learn/puzzle.js")],
  [/^\/learn\/habits\/(.+)$/, "learn", () => import("./screens/learn/habit.js")],
  [/^\/learn\/daily$/, "learn", () => import("./screens/learn/daily.js")],
  [/^\/learn\/run$/, "learn", () => import("./screens/learn/run.js")],
  [/^\/learn\/mistakes$/, "learn", () => import("./screens/learn/mistakes.js")],
  [/^\/learn\/practice$/, "learn", () => import("./screens/learn/practice.js")],
  [
    /^\/learn(?:\/(?:lessons|puzzles|themes|(.+)))?$/,
    "learn",
    () => import("./screens/learn/overview.js"),
  ],
  [/^\/compete$/, "compete", () => import("./screens/compete/screen.js")],
  [/^\/compete\/(daily|ranked)$/, "compete", leaderboard],
  [/^\/compete\/race$/, "compete", () => import("./screens/race-challenge/screen.js"), "recorded"],
  [/^\/compete\/race$/, "compete", () => import("./screens/race-setup/screen.js")],
  [/^\/you$/, "settings", () => import("./screens/you/screen.js")],
  [/^\/you\/sign-in$/, "settings", () => import("./screens/you/sign-in-screen.js")],
  [/^\/compete\/identity$/, "settings", () => import("./screens/you/identity-address.js")],
  [/^\/room$/, "compete", () => import("./screens/room-entrance/screen.js")],
  [/^\/room\/new$/, "compete", () => import("./screens/room-new/screen.js")],
  [/^\/room\/([^/]*)\/history$/, "compete", () => import("./screens/room-history/screen.js")],
  [/^\/room\/([^/]*)\/?(projector|manage|)$/, "compete", () => import("./screens/room/screen.js")],
  [/^\/race$/, "compete", () => import("./screens/race-anyone/screen.js"), "anyone"],
  [/^\/race$/, "compete", () => import("./screens/race-invite/screen.js"), "online"],
  [/^\/race$/, "compete", () => import("./screens/match/local-screen.js")],
  [/^\/match\/([^/]*)$/, "compete", () => import("./screens/match/online-screen.js")],
  [/^\/games$/, "games", () => import("./screens/games/screen.js")],
  [/^\/games\/statistics$/, "games", () => import("./screens/statistics/screen.js")],
  [/^\/games\/([^/]+)$/, "games", replay],
  [/^\/games\/([^/]+)\/review$/, "games", () => import("./screens/review/screen.js")],
  [/^\/games\/([^/]+)\/share$/, "games", () => import("./screens/share/screen.js")],
  [/^\/settings$/, "settings", () => import("./screens/settings/screen.js")],
  [
    /^\/settings\/tiles\/(\w{1,20}-\w{1,20})$/,
    "settings",
    () => import("./screens/tile-set/screen.js"),
  ],
];

/** An address that names no place shows the board. @param {string} hash */
export function routeFor(hash) {
  const link = /^#game=(.*)/.exec(hash);
  if (link)
    return {
      tab: "games",
      screen: replay,
      parts: [`link.${link[1]}`],
      query: new URLSearchParams(),
    };
  const [, path = "", search] = /^#([^?]*?)\/?(?:\?(.*))?$/.exec(hash) ?? [];
  const query = new URLSearchParams(search);
  for (const [pattern, tab, screen, rival] of ROUTES) {
    const parts = pattern.exec(path)?.slice(1);
    if (parts && (!rival || rival === query.get("rival"))) return { tab, screen, parts, query };
  }
  return { tab: "play", screen: play, parts: [], query };
}
