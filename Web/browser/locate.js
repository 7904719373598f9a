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
        const refusal = isSecureContext ? "Your position is not shared with Satchel." : "Your position needs HTTPS.";
        reject(new Error(code === PERMISSION_DENIED ? refusal : "Your device could not find its position."));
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
