// The browser's storage, which may be full or forbidden. Nothing here throws.

/** @param {"localStorage" | "sessionStorage"} name Even reading this property may be refused. */
function guarded(name) {
  /** @type {<Result>(use: (storage: Storage) => Result, otherwise: Result) => Result} */
  function attempt(use, otherwise) {
    try {
      return use(window[name]);
    } catch {
      return otherwise;
    }
  }
  return {
    keys: () => attempt((storage) => Object.keys(storage), []),
    /** @param {string} key */
    read: (key) => attempt((storage) => storage.getItem(key), null),
    /** @type {(key: string, text: string) => boolean} Says whether the text was stored. */
    write: (key, text) =>
      attempt((storage) => {
        storage.setItem(key, text);
        return true;
      }, false),
    /** @param {string} key */
    remove: (key) => attempt((storage) => storage.removeItem(key), undefined),
  };
}

/** What all tabs share. */
export const browserStorage = guarded("localStorage");
/** What belongs to this tab, and outlasts a reload. */
export const tabStorage = guarded("sessionStorage");
