// The forms for a show's preferences and for the defaults. Each value is JSON, and is saved as it changes.

import { all, on } from "../browser/dom.js";
import { toast } from "../browser/toast.js";
import { canRender, ownPreferences, preferencesFor, setPreferences } from "../player/preferences.js";
import { selectValue, speedLabel, speeds } from "../player/sound.js";
import { clock } from "../text/format.js";
import { t } from "../text/words.js";

/** @param {HTMLElement} form */
function draw(form) {
  const show = form.dataset.preferences || undefined;
  /** @type {Record<string, unknown>} */
  const values = show ? ownPreferences(show) : preferencesFor(undefined);
  for (const menu of form.querySelectorAll("select")) {
    const isSpeed = menu.name === "speed";
    if (isSpeed && menu.length <= 1) menu.append(...speeds.map((it) => new Option(speedLabel(it), String(it))));
    menu.disabled = ["trimSilence", "boostVoice"].includes(menu.name) && !canRender();
    const value = menu.disabled ? false : (values[menu.name] ?? null);
    selectValue(menu, JSON.stringify(value), isSpeed ? speedLabel(Number(value)) : clock(Number(value)));
  }
  for (const reason of all("[data-cannot-render]", form)) reason.hidden = canRender();
}

export function startPreferenceForms() {
  for (const type of ["satchel:updated", "satchel:preferences"]) {
    document.addEventListener(type, () => all("[data-preferences]").forEach(draw));
  }
  on("change", "[data-preferences] select", async (menu) => {
    if (!(menu instanceof HTMLSelectElement)) return;
    const show = menu.closest("[data-preferences]")?.getAttribute("data-preferences") || undefined;
    if (await setPreferences(show, { [menu.name]: JSON.parse(menu.value) })) toast(t("Saved"));
  });
}
