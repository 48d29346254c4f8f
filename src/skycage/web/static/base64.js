// Bytes as text, which is how they travel in JSON.

/** @type {(blob: Blob) => Promise<string>} */
export const base64Of = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    // Without its type, which might hold a comma.
    reader.readAsDataURL(blob.slice());
  });

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}
