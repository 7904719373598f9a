/** The server puts this before the worker's script, which therefore changes with every version of the app. */
declare const app: { version: string; files: string[] };

// Missing from the libraries of TypeScript 4.8, which Debian has.
interface AbortController {
  abort(): void;
}
