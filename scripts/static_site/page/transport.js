// How a request reaches Python in the static build. This replaces the server's transport.js.

import { parse, stringify } from "./json.js";
import { keepOffline } from "./offline.js";
import { asPng } from "./png.js";
import { firstStart, perform, whenReady } from "./worker-pool.js";

export { whenReady };

/** What to say when a request gets no reply. */
export const NO_REPLY =
  "Part of skycage could not be loaded. Check the connection and try again, or update the browser.";

/**
 * @param {string} route
 * @param {string} body JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function send(route, body, signal) {
  const exported = route === "export" ? parse(body) : null;
  if (exported?.to !== "png") return perform(route, body, signal);
  // Pillow has no build for Pyodide, so the browser paints the SVG of the same picture.
  const drawn = await perform(route, stringify({ ...exported, to: "svg" }), signal);
  if (!drawn.ok) return drawn;
  const headers = new Headers(drawn.headers);
  headers.set("Content-Type", "image/png");
  return new Response(await asPng(await drawn.blob()), { headers });
}

keepOffline(firstStart);
