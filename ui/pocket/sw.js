// The service worker, which answers the page's requests from what client/offline_cache.js has stored, and
// else from the network. It is the same for every build: a browser replaces a service worker whenever
// the app is closed, which may be in the middle of a game.

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || request.cache === "no-store") return;
  const { scope } = self.registration;
  const [address] = request.url.split(/[?#]/);
  const stored = caches.match(address === scope ? `${scope}index.html` : address, { cacheName: scope });
  event.respondWith(stored.catch(() => null).then((found) => found ?? fetch(request)));
});
