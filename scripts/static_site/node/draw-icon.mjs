// draw-icon.mjs RESVG SVG PIXELS: prints the picture as a PNG file in base64.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [resvgFolder, svg, pixels] = process.argv.slice(2);
const { initWasm, Resvg } = await import(pathToFileURL(`${resvgFolder}/index.mjs`).href);
await initWasm(readFileSync(`${resvgFolder}/index_bg.wasm`));
const picture = new Resvg(svg, { fitTo: { mode: "width", value: Number(pixels) } }).render();
console.log(Buffer.from(picture.asPng()).toString("base64"));
