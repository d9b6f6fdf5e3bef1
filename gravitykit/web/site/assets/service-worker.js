// Runs between the site's pages and the network, and has two jobs.
//
// It keeps a copy of each file, so that a second visit downloads nothing and works offline.
// gravitykit-site.json lists every file's fingerprint, and is fetched again whenever a page is
// opened, so a republished site is noticed at once and only what changed is fetched.
//
// It also lets Python, which cannot wait for a message but can for a request, ask its page things.

const ROOT = new URL("./", location).href;
const LIST = `${ROOT}gravitykit-site.json`;
const CACHE = `gravitykit ${ROOT}`;
const FINGERPRINT = "X-Fingerprint";
const PATIENCE = 3000; // ms, before a silent network counts as none

let list;
const arriving = new Map(); // downloads under way, so that asking twice fetches once

addEventListener("install", () => skipWaiting());

// A page says hello, to be taken on and to learn its own id.
addEventListener("message", (event) => {
  event.waitUntil(clients.claim().then(() => event.ports[0].postMessage(event.source.id)));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  // Not by ROOT: JupyterLite's kernel garbles a space or an accent in the site's own address.
  if (request.method === "POST" && /\/jupyter\/api\/(drive|stdin\/kernel|stop)$/.test(request.url)) {
    event.respondWith(askPage(request));
  } else if (["GET", "HEAD"].includes(request.method)) {
    if (!list || request.mode === "navigate") list = readList(request.mode === "navigate");
    const response = respond(request);
    event.respondWith(request.mode === "navigate" ? response.catch(offlinePage) : response);
  }
});

/** In place of the browser's own error, which would not say that the work is safe. */
function offlinePage() {
  const page = `<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>No internet</title>
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <main style="max-width: 32em; margin: 15vh auto; padding: 1em; font: 18px/1.5 system-ui, sans-serif">
    <h1>This page needs the internet</h1>
    <p>It has not been kept on this computer yet. Your work is safe. Connect, and <a href="">try again</a>.</p>
    <p>Once a lesson's top bar has said “Works offline”, the whole course does.</p></main></html>`;
  return new Response(page, { status: 503, headers: { "Content-Type": "text/html" } });
}

async function askPage(request) {
  const { browsingContextId, data } = await request.json();
  const { port1, port2 } = new MessageChannel();
  const topic = request.url.split("/api/").pop();
  (await clients.get(browsingContextId)).postMessage({ topic, data }, [port2]);
  const answer = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  return Response.json(answer.value ?? null, { status: answer.failed ? 500 : 200 });
}

const kept = (url) => caches.match(url, { cacheName: CACHE }).catch(() => undefined);

/** Keep a copy if there is room. The site runs without. */
const keep = (url, response) =>
  caches.open(CACHE).then((cache) => cache.put(url, response)).catch(() => {});

async function readList(isRefreshed) {
  const old = await (await kept(LIST))?.text();
  if (old && !isRefreshed) return JSON.parse(old);
  try {
    const signal = old ? AbortSignal.timeout(PATIENCE) : undefined;
    const text = await (await fetch(LIST, { cache: "no-cache", signal })).text();
    const fresh = JSON.parse(text);
    if (text !== old) await keep(LIST, new Response(text)).then(() => forgetUnlisted(fresh));
    return fresh;
  } catch {
    return old && JSON.parse(old);
  }
}

async function forgetUnlisted(site) {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (url !== LIST && !fingerprintOf(url, site)) await cache.delete(url);
  }
}

/** What a file should be: undefined if it is not ours. Pyodide's own host never changes a file. */
function fingerprintOf(url, site) {
  if (site && url.startsWith(site.python.url)) return site.python.version;
  return url.startsWith(ROOT) ? site?.files[decodeURIComponent(url.slice(ROOT.length))] : undefined;
}

async function respond(request) {
  const site = await list;
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  if (site && url === LIST) return Response.json(site);
  if (request.mode === "navigate" && fingerprintOf(`${url}/index.html`, site)) {
    // Jupyter links to its folders with no final slash, which offline no host can add.
    return Response.redirect(`${url}/${new URL(request.url).search}`);
  }
  const wanted = fingerprintOf(url, site);
  if (!wanted) return fetch(request);

  let response = await kept(url);
  if (response?.headers.get(FINGERPRINT) !== wanted) {
    if (!arriving.has(url)) arriving.set(url, download(url, site).finally(() => arriving.delete(url)));
    // Offline, yesterday's copy is better than none.
    response = await arriving.get(url).then((copy) => copy(), () => response ?? fetch(request));
  }
  // A HEAD request is how a page has a file kept without reading it.
  return request.method === "HEAD" ? new Response(null, response) : response;
}

/** Fetch and keep a file. Gives a function that makes a response of it. */
async function download(url, site) {
  const isPython = url.startsWith(site.python.url);
  const response = await fetch(url, { cache: isPython ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const body = await response.blob();
  // It is kept under the fingerprint that it really has, in case the host is half way through
  // publishing: then it is fetched again next time.
  const fingerprint = isPython ? site.python.version : await digest(body);
  const type = response.headers.get("Content-Type") ?? "application/octet-stream";
  const copy = () => new Response(body, { headers: { "Content-Type": type, [FINGERPRINT]: fingerprint } });
  await keep(url, copy());
  return copy;
}

async function digest(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()), 0, 8);
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
