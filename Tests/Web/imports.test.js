import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../Web", import.meta.url));
const modules = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".js"));

/**
 * What a module imports, at once or when it needs it. A module that the server makes imports nothing, and a type that
 * is named in a comment is not loaded.
 */
function importsOf(name) {
  const source = modules.includes(name) ? readFileSync(join(root, name), "utf8") : "";
  const code = source.replaceAll(/\/\*\*[^]*?\*\//g, "");
  return [...code.matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => join(dirname(name), path));
}

test("no module imports itself, however indirectly", () => {
  const cleared = new Set();
  const walk = (name, trail) => {
    assert.ok(!trail.includes(name), [...trail, name].join(" → "));
    if (cleared.has(name)) return;
    for (const next of importsOf(name)) walk(next, [...trail, name]);
    cleared.add(name);
  };
  assert.notEqual(importsOf("main.js").length, 0);
  for (const name of modules) walk(name, []);
});
