// Opens the photo viewer, whose scripts are fetched only then.

import { on } from "../browser/dom.js";

export function startPhotos() {
  on("click", "[data-large]", async (opener) => (await import("../photos/viewer.js")).showViewer(opener));
}
