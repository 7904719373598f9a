// After a seek, WebKit on Linux may wait for ever for sound that it has already buffered. On a busy machine, about one
// in a hundred of the seeks made just after playing begins ends so. Opening the file again gets it going.

/** In milliseconds. */
const patience = 3000;
/** In seconds. With less than this buffered, the wait may be for the network. */
const ampleBuffer = 30;

/**
 * Calls `reopen` when media stands still although it could play. It does so only once for a position, so that a
 * browser which overstates its buffer is left to load in peace.
 * @param {HTMLMediaElement} media
 * @param {() => void} reopen
 */
export function watchForStalls(media, reopen) {
  let timer = 0;
  let reopenedAt = -Infinity;

  function watch() {
    clearTimeout(timer);
    timer = setTimeout(check, patience, media.currentTime);
  }

  /** @param {number} before */
  function check(before) {
    const { paused, seeking, currentTime } = media;
    if (paused || currentTime !== before || Math.abs(currentTime - reopenedAt) < 1) return;
    if (seeking || !hasAmpleBuffer(media)) return watch();
    reopenedAt = currentTime;
    reopen();
  }

  media.addEventListener("waiting", watch);
  media.addEventListener("seeked", watch);
}

/** @param {HTMLMediaElement} media */
function hasAmpleBuffer({ buffered, currentTime, duration }) {
  const needed = Math.min(currentTime + ampleBuffer, duration);
  for (let range = 0; range < buffered.length; range++) {
    if (buffered.start(range) <= currentTime && buffered.end(range) >= needed) return true;
  }
  return false;
}
