import { t } from "../text/words.js";
import { make } from "./dom.js";

const longestSide = 1600;

/**
 * A photo, small enough to wait in the outbox. Drawing it afresh also drops what the camera wrote into the file, such
 * as where it was.
 * @param {File} photo
 * @returns {Promise<Blob>}
 */
export async function shrunk(photo) {
  const image = await createImageBitmap(photo).catch(() => {
    throw new Error(t("This browser cannot read the photo. Choose a JPEG or PNG."));
  });
  const scale = Math.min(longestSide / Math.max(image.width, image.height), 1);
  const canvas = make("canvas", { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? photo), "image/jpeg", 0.85));
}
