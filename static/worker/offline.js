// The service worker. Its only job is a page that says so when the server cannot be
// reached. The server puts `files` above this: that page, and then what it loads.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const cacheName = `offline ${files}`;

worker.addEventListener("install", (event) => {
  // Where a browser can, moves and live updates do not wait for the worker to wake.
  event.addRoutes?.(["cors", "same-origin"].map((requestMode) => ({ condition: { requestMode }, source: "network" })));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(files)).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil((async () => {
    await worker.registration.navigationPreload?.enable();
    for (const name of await caches.keys()) {
      if (name.startsWith("offline ") && name !== cacheName) await caches.delete(name);
    }
  })());
});

/**
 * @param {FetchEvent} event
 * @param {string} fallback
 */
async function networkOr(event, fallback) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(fallback, { ignoreVary: true })) ?? Response.error();
  }
}

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = new URL(url).pathname;
  if (mode === "navigate" && method === "GET") event.respondWith(networkOr(event, files[0]));
  else if (files.includes(path)) event.respondWith(networkOr(event, path));
});
