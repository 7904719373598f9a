// What the tests of the browser's pure modules share.

import { register } from "node:module";

register("./hooks.js", import.meta.url);

/** Imports a module by its path under Web. */
export function importWeb(path) {
  return import(new URL(`../../Web/${path}`, import.meta.url));
}

/** Runs a check once for each of a fixed range of seeds. A failure names its seed. */
export function forEachSeed(check) {
  for (let seed = 1; seed <= 500; seed++) {
    try {
      check(new Dice(seed));
    } catch (error) {
      throw new Error(`Failed with seed ${seed}: ${error.message}`, { cause: error });
    }
  }
}

/** Seeded random values, from the Mulberry32 generator. */
class Dice {
  constructor(seed) {
    this.state = seed;
  }

  fraction() {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** Both ends are included. */
  integer(lowest, highest) {
    return lowest + Math.floor(this.fraction() * (highest - lowest + 1));
  }

  pick(values) {
    return values[this.integer(0, values.length - 1)];
  }

  subset(values) {
    return values.filter(() => this.fraction() < 0.5);
  }

  list(longest, make) {
    return Array.from({ length: this.integer(1, longest) }, (_, index) => make(index));
  }
}
