import { all } from "./browser/dom.js";
import { startSharingFiles } from "./browser/share.js";
import { startBooks } from "./pages/books.js";
import { startForms } from "./pages/forms.js";
import { startLists } from "./pages/lists.js";
import { startLiveUpdates } from "./pages/live.js";
import { startNavigation } from "./pages/navigation.js";
import { startPlaces } from "./pages/places.js";
import { startReordering } from "./pages/reorder.js";
import { startSearch } from "./pages/search.js";
import { startStatus } from "./pages/status.js";
import { startCompanions } from "./player/companions.js";
import { startRemoteControl } from "./player/remote.js";
import { startPlayButtons } from "./player/rows.js";
import { startPlayerView } from "./player/view.js";
import { localizeDates } from "./text/format.js";

/** @param {unknown} image */
function reveal(image) {
  if (!(image instanceof HTMLImageElement) || !image.complete) return;
  image.classList.toggle("loaded", image.naturalWidth > 0);
  image.classList.toggle("broken", image.naturalWidth === 0);
}

for (const type of ["load", "error"]) document.addEventListener(type, ({ target }) => reveal(target), true);
all("img").forEach(reveal);
localizeDates(document);

// The first handler to take an event ends it, so the general ones, for any form or link, come last.
startBooks();
startPlaces();
startLists();
startSearch();
startReordering();
startPlayButtons();
startCompanions();
startPlayerView();
startRemoteControl();
startStatus();
startSharingFiles();
startForms();
startNavigation();
startLiveUpdates();

document.dispatchEvent(new Event("satchel:arrived"));
document.dispatchEvent(new Event("satchel:updated"));
