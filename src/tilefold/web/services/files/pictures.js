// Turns a photo into a tile's picture: upright, square and small.

import { Refusal } from "../../core/refusal.js";

const LIMITS = { megabytes: 40, megapixels: 110 };
const SIDE = 320;
const MAX_STORED_SIDE = 1024;
const MAX_STORED_TEXT = 2 ** 20;

/** An image element learns the size without decoding. @param {string} src @returns {Promise<HTMLImageElement>} */
const loadImage = (src) =>
  new Promise((resolve, onerror) => {
    const image = new Image();
    Object.assign(image, { onload: () => resolve(image), onerror, src });
  });

/** @param {HTMLImageElement} image */
const pixelsOf = (image) => image.naturalWidth * image.naturalHeight;

/** A drawing has no pixels until it is given a size. In an image, it can run and load nothing.
 * @param {HTMLImageElement} drawing */
function drawnLarge(drawing) {
  const ratio = Math.min(Math.max(drawing.naturalWidth / drawing.naturalHeight || 1, 0.1), 10);
  const [width, height] = [SIDE * Math.max(ratio, 1), SIDE / Math.min(ratio, 1)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(drawing, 0, 0, width, height);
  return canvas;
}

/** @param {File} file @returns {Promise<string>} a data: address, with none of the file's metadata */
export async function shrinkPicture(file) {
  const tooBig = new Refusal("picture.tooBig", { name: file.name, ...LIMITS });
  if (file.size > LIMITS.megabytes * 2 ** 20) throw tooBig;
  const address = URL.createObjectURL(file);
  try {
    const image = await loadImage(address);
    const isDrawing = file.type === "image/svg+xml";
    if (!isDrawing && pixelsOf(image) > LIMITS.megapixels * 1e6) throw tooBig;
    return crop(await createImageBitmap(isDrawing ? drawnLarge(image) : file));
  } catch (error) {
    throw error === tooBig ? error : new Refusal("picture.unreadable", { name: file.name });
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** @param {ImageBitmap} photo already upright: decoding applies the EXIF orientation */
function crop(photo) {
  const square = Math.min(photo.width, photo.height);
  const side = Math.min(square, SIDE);
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  const [left, top] = [(photo.width - square) / 2, (photo.height - square) / 2];
  pen.drawImage(photo, left, top, square, square, 0, 0, side, side);
  photo.close();
  // Safari cannot write WebP, and gives PNG instead.
  return canvas.toDataURL("image/webp", 0.85);
}

/** @param {unknown} text */
export async function isStoredPicture(text) {
  if (typeof text !== "string" || text.length > MAX_STORED_TEXT) return false;
  if (!/^data:image\/(png|jpeg|webp);base64,[A-Za-z0-9+/]+=*$/.test(text)) return false;
  return (await loadImage(text).then(pixelsOf, () => Infinity)) <= MAX_STORED_SIDE ** 2;
}
