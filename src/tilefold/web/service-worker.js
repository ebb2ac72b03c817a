// Keeps the whole site for offline play. A release's files live under its own folder and are
// cached all or not at all, so a page never mixes two releases.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Filled in when the site is built. @type {{release: string, files: string[]}} */
const SITE = JSON.parse("{{site}}");
// Several copies of the game can share an origin, each under its own path.
const FAMILY = `tilefold ${worker.registration.scope} `;
const CACHE = FAMILY + SITE.release;

async function install() {
  // The browser's own cache may hold an older page; files under a release never change.
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(SITE.release)) throw new Error("The site has changed.");
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  try {
    await cache.addAll(SITE.files);
    await cache.put("./", page);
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
  const cached = ["", "index.html"].includes(path)
    ? await caches.match("./", { cacheName: CACHE, ignoreVary: true })
    : await caches.match(request, { ignoreVary: true });
  return cached ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(worker.registration.scope, "").replace(/[?#].*/, "");
  if (request.method === "GET" && /^(|index\.html|manifest\.webmanifest|v\/.*)$/.test(path)) {
    event.respondWith(answer(request, path));
  }
});
