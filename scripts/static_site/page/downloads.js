// Fetching Pyodide and the packs, which are compressed.
//
// On a first visit there is no service worker yet. So that it need not fetch these large files a
// second time, they are put in its cache from here.

import { PATHS } from "./runtime.js";

const ROOT = new URL("..", import.meta.url);

/** @param {string} name @returns {string} */
export const urlOf = (name) => new URL(PATHS[name], ROOT).href;

/** @param {string} name @returns {Promise<ArrayBuffer>} */
export async function download(name) {
  const url = urlOf(name);
  // There is no cache on a page without TLS, nor in some private windows.
  const cache = await self.caches?.open(`skycage ${ROOT}`).catch(() => null);
  const stored = await cache?.match(url).catch(() => null);
  const response = stored ?? (await fetch(url, { priority: "low" }));
  if (!response.ok) throw new Error(`${url} gave status ${response.status}.`);
  const unzipped = (await response.clone().blob())
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  const content = await new Response(unzipped).arrayBuffer();
  // Only now has gzip's checksum shown that the file is whole. A full disk is no reason to fail.
  if (!stored) await cache?.put(url, response).catch(console.warn);
  return content;
}
