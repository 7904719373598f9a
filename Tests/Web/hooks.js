// Node takes a .js file for CommonJS unless a package.json says otherwise, and the browser's modules have none.

export function load(url, context, nextLoad) {
  return nextLoad(url, url.startsWith("file:") ? { ...context, format: "module" } : context);
}

/** The server makes model.js, and a Swift test keeps this copy of it current. */
export function resolve(specifier, context, nextResolve) {
  const copy = new URL("../SatchelServerTests/Snapshots/model.js", import.meta.url).href;
  return nextResolve(specifier.endsWith("/model.js") ? copy : specifier, context);
}
