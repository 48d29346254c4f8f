// Painting an SVG picture as a PNG file.

// The same sizes as render/png.py gives: 160 pixels for a cell that has 60 in SVG.
const SCALE = 160 / 60;
const MAX_WIDTH = 2000;

/** @param {Blob} svg @returns {Promise<Blob>} */
export async function asPng(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  try {
    await image.decode();
    const scale = Math.min(SCALE, MAX_WIDTH / image.width);
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(scale * image.width);
    canvas.height = Math.round(scale * image.height);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    /** @type {Blob | null} */
    const png = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
    if (!png) throw new Error("The browser could not make the PNG.");
    return png;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
