// Zooms a PDF with two fingers, or with a trackpad. The pages are only magnified meanwhile, and drawn afresh after.

/** In milliseconds. A trackpad does not say when its fingers lift. */
const wheelRest = 150;

/**
 * @param {HTMLElement} sheet
 * @param {import("./view.js").PDFView} view
 * @param {Listen} listen
 */
export function zoomByPinching(sheet, view, listen) {
  /** @type {{x: number, y: number, factor: number, span: number} | undefined} */
  let pinch;
  let timer = 0;

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @param {number} span Between the fingers
   */
  function begin(clientX, clientY, span) {
    const box = sheet.getBoundingClientRect();
    const pages = view.pages.getBoundingClientRect();
    view.pages.style.transformOrigin = `${clientX - pages.left}px ${clientY - pages.top}px`;
    return { x: clientX - box.left, y: clientY - box.top, factor: 1, span };
  }

  /** @param {number} factor */
  function magnify(factor) {
    if (pinch) pinch.factor = factor;
    view.pages.style.transform = `scale(${factor})`;
  }

  function end() {
    const ended = pinch;
    pinch = undefined;
    view.pages.style.transform = "";
    return ended && view.zoomBy(ended.factor, ended.x, ended.y);
  }

  listen(sheet, "touchmove", (event) => {
    const [one, other] = event.touches;
    if (!one || !other) return;
    if (event.cancelable) event.preventDefault();
    const span = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    pinch ??= begin((one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2, span || 1);
    magnify(span / pinch.span);
  });
  listen(sheet, "touchend", end);
  listen(sheet, "touchcancel", end);
  listen(sheet, "wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    pinch ??= begin(event.clientX, event.clientY, 1);
    magnify(pinch.factor * Math.exp(-Math.min(Math.max(event.deltaY, -25), 25) / 100));
    clearTimeout(timer);
    timer = setTimeout(end, wheelRest);
  });
}
