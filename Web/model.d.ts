// The server makes model.js from its own definitions of kinds and actions.

interface KindTraits {
  opensIn: "list" | "player" | "embed" | "viewer" | "reader" | "map";
  /** What it holds, if it is a feed. */
  childKind?: string;
  /** What a device keeps in order to have it offline. Missing if it always needs a connection. */
  offline?: "asFile" | "asChildren" | "asRecord";
  isQueued: boolean;
  /** Whether it can be in a playlist. */
  isListed: boolean;
  canBeFinished: boolean;
}

export const kinds: Record<string, KindTraits>;
/** What marking something as played, watched or finished does. */
export const markPlayed: { type: string }[];
/** The id of a playlist that every user has. */
export const watchLater: string;
/** Those of a place that have an icon of their own. */
export const categories: string[];
