import { all } from "./browser/dom.js";
import { startSavingFiles } from "./browser/saving.js";
import { startActions } from "./pages/actions.js";
import { startBooks } from "./pages/books.js";
import { startBulkActions } from "./pages/bulk.js";
import { startCopies } from "./pages/copies.js";
import { startForms } from "./pages/forms.js";
import { startGestures } from "./pages/gestures.js";
import { startLists } from "./pages/lists.js";
import { startLiveUpdates } from "./pages/live.js";
import { startNavigation } from "./pages/navigation.js";
import { startPhotos } from "./pages/photos.js";
import { startPlaces } from "./pages/places.js";
import { startPlaylists } from "./pages/playlists.js";
import { startPreferenceForms } from "./pages/preferences.js";
import { startRefreshing } from "./pages/refresh.js";
import { startReordering } from "./pages/reorder.js";
import { startSearch } from "./pages/search.js";
import { startSelecting } from "./pages/selection.js";
import { startSharing } from "./pages/sharing.js";
import { startStatus } from "./pages/status.js";
import { startUploads } from "./pages/uploads.js";
import { startVideos } from "./pages/video.js";
import { startChapters } from "./player/chapters.js";
import { startCompanions } from "./player/companions.js";
import { startReportingListens } from "./player/listens.js";
import { startPanes } from "./player/panes.js";
import { startPreferences } from "./player/preferences.js";
import { startRemoteControl } from "./player/remote.js";
import { startPlayButtons } from "./player/rows.js";
import { startSleepTimer } from "./player/sleep.js";
import { startSound } from "./player/sound.js";
import { startPlayerView } from "./player/view.js";
import { localize } from "./text/format.js";

/** @param {unknown} image */
function reveal(image) {
  if (!(image instanceof HTMLImageElement) || !image.complete) return;
  image.classList.toggle("loaded", image.naturalWidth > 0);
  image.classList.toggle("broken", image.naturalWidth === 0);
}

for (const type of ["load", "error"]) document.addEventListener(type, ({ target }) => reveal(target), true);
all("img").forEach(reveal);
localize(document);

// The first handler to take an event ends it, so the general ones, for any form or link, come last.
startBooks();
startPlaces();
startVideos();
startLists();
startSelecting();
startPhotos();
startSearch();
startReordering();
startActions();
startGestures();
startBulkActions();
startPlaylists();
startPlayButtons();
startReportingListens();
startPreferences();
startPreferenceForms();
startChapters();
startCompanions();
startPanes();
startSleepTimer();
startSound();
startPlayerView();
startRemoteControl();
startStatus();
startSharing();
startSavingFiles();
startUploads();
startForms();
startNavigation();
startRefreshing();
startCopies();
startLiveUpdates();

document.dispatchEvent(new Event("satchel:arrived"));
document.dispatchEvent(new Event("satchel:updated"));
