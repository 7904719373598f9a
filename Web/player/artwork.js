// The player's pictures, and the tint that it takes from them.

import { all, make, one } from "../browser/dom.js";

const tintSampleSize = 8;

/**
 * @param {{imageURL?: string}} subject An item or a chapter
 * @param {number} size
 */
export function artworkOf({ imageURL: url = "" }, size) {
  if (url.startsWith("/")) return `${url}?size=${size}`;
  return /^https?:/i.test(url) ? `/api/v1/artwork?url=${encodeURIComponent(url)}&size=${size}` : undefined;
}

/**
 * @param {Item} item
 * @param {Chapter | undefined} chapter The full player shows its picture, if it has one.
 */
export function drawArtwork(item, chapter) {
  const dialog = one("#player", HTMLElement);
  for (const frame of all("[data-show=artwork]")) {
    const isLarge = dialog.contains(frame);
    const addresses = isLarge ? [artworkOf(item, 640), artworkOf(chapter ?? {}, 640)] : [artworkOf(item, 160)];
    const key = `${item.parentTitle ?? item.title} ${addresses}`;
    if (frame.dataset.key === key) continue;
    frame.dataset.key = key;
    frame.dataset.initial = [...(item.parentTitle ?? item.title)][0];
    // The chapter's lies over the episode's, which shows through if it cannot be loaded.
    const images = addresses.flatMap((src) => (src ? make("img", { src, alt: "" }) : []));
    frame.replaceChildren(...images);
    if (!isLarge) takeTint(dialog, images[0]);
  }
}

/**
 * @param {HTMLElement} dialog
 * @param {HTMLImageElement | undefined} image
 */
function takeTint(dialog, image) {
  dialog.style.removeProperty("--artwork-hue");
  image?.addEventListener("load", () => {
    const hue = image.isConnected ? mainHue(image) : undefined;
    if (hue !== undefined) dialog.style.setProperty("--artwork-hue", String(hue));
  });
}

/**
 * The mean hue in degrees, in which the most colourful pixels count most. Only the hue is taken, so that the style
 * sheet decides the contrast. Nothing for a picture that is grey, or that is another site's and so cannot be read.
 * @param {HTMLImageElement} image
 */
function mainHue(image) {
  const context = make("canvas", { width: tintSampleSize, height: tintSampleSize }).getContext("2d");
  let pixels;
  try {
    context?.drawImage(image, 0, 0, tintSampleSize, tintSampleSize);
    pixels = context?.getImageData(0, 0, tintSampleSize, tintSampleSize).data ?? [];
  } catch {
    return undefined;
  }
  let x = 0;
  let y = 0;
  for (let index = 0; index < pixels.length; index += 4) {
    const [red = 0, green = 0, blue = 0] = pixels.slice(index, index + 3);
    x += 2 * red - green - blue;
    y += Math.sqrt(3) * (green - blue);
  }
  const isGrey = Math.hypot(x, y) < 12 * tintSampleSize ** 2;
  return isGrey ? undefined : Math.round((Math.atan2(y, x) * 180) / Math.PI + 360) % 360;
}
