// Node takes a .js file for CommonJS unless a package.json says otherwise, and the browser's modules have none.

export function load(url, context, nextLoad) {
  return nextLoad(url, url.startsWith("file:") ? { ...context, format: "module" } : context);
}
