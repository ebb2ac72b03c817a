// Keeps the whole site for offline play, in the languages that have been used. A release's files
// live under its own folder and are cached all or not at all, so a page never mixes two releases.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Filled in when the site is built. @type {{release: string, files: string[], languages: string[]}} */
const SITE = JSON.parse("{{site}}");
// Several copies of the game can share an origin, each under its own path.
const FAMILY = `tilefold ${worker.registration.scope} `;
const CACHE = FAMILY + SITE.release;
// These have one address in every release. All other files have the release in theirs.
const ENTRIES = ["./", "manifest.webmanifest"];
const FIRST_WORDS = /\/messages\/[\w-]+\/first\.js$/;

/** The browser's own cache may hold an older one. @param {string} entry */
async function fetchEntry(entry) {
  const response = await fetch(entry, { cache: "no-cache" });
  const text = await response.clone().text();
  if (!text.includes(SITE.release)) throw new Error("The site has changed.");
  return response;
}

/** @param {string} tag */
const filesOf = (tag) =>
  ["first.js", "all.json"].map((name) => `v/${SITE.release}/messages/${tag}/${name}`);

/** Those that this release or an earlier one has kept. */
async function keptLanguages() {
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  const tags = requests.flat().map(({ url }) => /\/v\/\w+\/messages\/([\w-]+)/.exec(url)?.[1]);
  return SITE.languages.filter((tag) => tags.includes(tag));
}

/** The page names its language at each start and each change. @param {string} tag */
async function keepLanguage(tag) {
  if (!SITE.languages.includes(tag)) return;
  const cache = await caches.open(CACHE);
  if (!(await cache.match(filesOf(tag)[0], { ignoreVary: true }))) await cache.addAll(filesOf(tag));
}

/** Offline, a page whose language was never fetched starts in one that was. */
async function anyFirstWords() {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).filter(({ url }) => FIRST_WORDS.test(url)).pop();
  return (kept && (await cache.match(kept))) ?? Response.error();
}

async function install() {
  const entries = await Promise.all(ENTRIES.map(fetchEntry));
  const languages = await keptLanguages();
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll([...SITE.files, ...languages.flatMap(filesOf)]);
    for (const [at, entry] of ENTRIES.entries()) await cache.put(entry, entries[at]);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
  await worker.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  // The release before stays, for tabs that are still open on it.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request @param {string} path */
async function answer(request, path) {
  const entry = ["", "index.html"].includes(path) ? "./" : path;
  const cached = ENTRIES.includes(entry)
    ? await caches.match(entry, { cacheName: CACHE, ignoreVary: true })
    : await caches.match(request, { ignoreVary: true });
  return cached ?? (FIRST_WORDS.test(path) ? fetch(request).catch(anyFirstWords) : fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(keepLanguage(event.data)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(worker.registration.scope, "").replace(/[?#].*/, "");
  if (request.method === "GET" && /^(|index\.html|manifest\.webmanifest|v\/.*)$/.test(path)) {
    event.respondWith(answer(request, path));
  }
});
