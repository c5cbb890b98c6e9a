// Carries a shared message from the phone's share sheet to the page. It is held in memory only, and handed over once.
const HOLD_MS = 60_000;

let held = null;

/** Resolves when the page has collected the message or the time is up. Until then the browser keeps us running. */
function hold(shared) {
  return new Promise((resolve) => {
    const release = () => {
      if (held?.shared === shared) held = null;
      resolve();
    };
    held = { shared, release };
    setTimeout(release, HOLD_MS);
  });
}

async function receive(event) {
  // The page reports a message that did not arrive, so a broken one needs no answer of its own.
  const form = await event.request.formData().catch(() => null);
  if (form) {
    const texts = ["title", "text", "url"].map((name) => form.get(name)).filter((text) => typeof text === "string");
    const files = form.getAll("file").filter((file) => file instanceof File && file.size > 0);
    event.waitUntil(hold({ texts, files }));
  }
  return Response.redirect("/#shared", 303);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "POST" && new URL(url).pathname === "/share") event.respondWith(receive(event));
});

self.addEventListener("message", (event) => {
  event.ports[0]?.postMessage(held?.shared ?? null);
  held?.release();
});
