// Dragging the full player down by its top or its artwork closes it, as its button does.

/** In pixels. */
const closingDistance = 96;

/** @param {HTMLDialogElement} dialog */
export function closeBySwiping(dialog) {
  /** @type {number | undefined} */
  let startY;
  const distance = (/** @type {PointerEvent} */ event) => Math.max(event.clientY - (startY ?? event.clientY), 0);
  const release = () => {
    startY = undefined;
    dialog.style.translate = "";
  };
  dialog.addEventListener("pointerdown", ({ target, pointerType, clientY }) => {
    const isHandle = target instanceof Element && target.closest("header, .stage") && !target.closest("[data-pane]");
    if (pointerType === "touch" && isHandle) startY = clientY;
  });
  dialog.addEventListener("pointermove", (event) => {
    if (startY !== undefined) dialog.style.translate = `0 ${distance(event)}px`;
  });
  dialog.addEventListener("pointerup", (event) => {
    if (distance(event) > closingDistance) dialog.close();
    release();
  });
  dialog.addEventListener("pointercancel", release);
}
