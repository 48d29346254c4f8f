// Registering the service worker, which keeps the site for use offline and fetches updates.

// The files that a first hint does not need are fetched after this pause, to let it go first.
const PAUSE_MS = 3000;

/** @param {Promise<void>} firstStart Resolves when Python's own downloads are over. */
export async function keepOffline(firstStart) {
  const { serviceWorker } = navigator;
  // There is none on a page without TLS, nor in some private windows.
  if (!serviceWorker) return;
  if (!serviceWorker.controller) await firstStart;
  try {
    const url = new URL("../service-worker.js", import.meta.url);
    const registration = await serviceWorker.register(url, { updateViaCache: "none" });
    const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const refresh = async () => {
      registration.update().catch(() => {}); // it fails when offline
      await Promise.all([serviceWorker.ready, pause]);
      registration.active.postMessage({ from: import.meta.url });
    };
    addEventListener("online", refresh);
    // A page on a home screen may stay open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || refresh());
    await refresh();
  } catch (error) {
    console.warn("The page will not work offline.", error);
  }
}
