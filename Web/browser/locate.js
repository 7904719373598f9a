import { t } from "../text/words.js";

/**
 * Where the device is. Rejects with a message that can be shown.
 * @returns {Promise<Position>}
 */
export function locate() {
  return new Promise((resolve, reject) => {
    const round = (/** @type {number} */ degrees) => Number(degrees.toFixed(6));
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve({ latitude: round(coords.latitude), longitude: round(coords.longitude) }),
      ({ code, PERMISSION_DENIED }) => {
        if (code !== PERMISSION_DENIED) reject(new Error(t("Your device could not find its position.")));
        else if (isSecureContext) reject(new Error(t("Your position is not shared with Satchel.")));
        else reject(new Error(t("Your position needs HTTPS.")));
      },
      { enableHighAccuracy: true, timeout: 10000, maximumAge: 30000 },
    );
  });
}

/**
 * Reads `latitude, longitude`.
 * @param {string | undefined} text
 * @returns {Position | undefined}
 */
export function positionIn(text) {
  const [latitude = NaN, longitude = NaN, more] = (text ?? "").split(",").map((part) => Number(part.trim() || NaN));
  const isOnEarth = Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
  return isOnEarth && more === undefined ? { latitude, longitude } : undefined;
}
