// Types that every script may name. This file is not served.

/**
 * The fields of the API's items that scripts use. An episode that is only being previewed has no `id`.
 * @typedef {object} Item
 * @property {string} [id]
 * @property {string} kind
 * @property {string} title
 * @property {string[]} [creators]
 * @property {string} [parent]
 * @property {string} [parentTitle]
 * @property {string} [published]
 * @property {number} [season]
 * @property {number} [number]
 * @property {number} [queueRank]
 * @property {Record<string, number>} [playlistRanks]
 * @property {boolean} [putAway]
 * @property {string} [description]
 * @property {Partial<Preferences>} [preferences]
 * @property {string} [imageURL]
 * @property {string} [mediaURL]
 * @property {string} [mediaType]
 * @property {number} [durationSeconds]
 * @property {number} [positionSeconds]
 * @property {number} [fileBytes]
 * @property {boolean} [played]
 * @property {boolean} [inbox]
 * @property {unknown[]} [chapters]
 * @property {string} [chaptersURL]
 * @property {unknown[]} [transcripts]
 * @property {string} [transcriptOrigin]
 * @property {string} [pairedWith]
 * @property {Place} [location]
 * @property {string} [language]
 * @property {string[]} [narrators]
 * @property {string} [series]
 * @property {number} [seriesIndex]
 * @property {{durationSeconds?: number, bytes: number}[]} [parts]
 * @property {string} [category]
 * @property {number} [latitude]
 * @property {number} [longitude]
 * @property {string} [town]
 * @property {string} [region]
 * @property {string} [country]
 * @property {boolean} [nearTown]
 * @property {number} [distanceMeters]
 * @property {string} [license] Of a photo that may be kept
 * @property {string} [licenseName]
 * @property {string} [attribution]
 */

/**
 * @typedef {object} Preferences
 * @property {number} speed
 * @property {number} skipIntroSeconds
 * @property {number} skipOutroSeconds
 * @property {number} skipBackSeconds
 * @property {number} skipForwardSeconds
 * @property {string} order
 * @property {string} newEpisodes
 * @property {boolean} trimSilence
 * @property {boolean} boostVoice
 */
/** @typedef {{[Name in keyof Preferences]?: Preferences[Name] | null}} PreferencesEdit */

/**
 * @typedef {object} EpisodeRule
 * @property {string[]} [shows]
 * @property {string[]} [tags]
 * @property {boolean} [unplayed]
 * @property {number} [minSeconds]
 * @property {number} [maxSeconds]
 * @property {number} [maxAgeDays]
 * @property {string} [order]
 */
/** @typedef {{id: string, name: string, rule?: EpisodeRule, isDeleted?: boolean}} Playlist */

/** @typedef {{startSeconds: number, title: string, imageURL?: string}} Chapter */
/** @typedef {{startSeconds: number, endSeconds: number}} Cut */
/** @typedef {{startSeconds?: number, speaker?: string, text: string}} Cue */
/** @typedef {{state: "waiting" | "failed" | "ready", url?: string, cuts?: Cut[], error?: string}} Rendition */

/**
 * A file that the player can open.
 * @typedef {object} Source
 * @property {string} url
 * @property {string} [effects] The query that names its rendition. The original has none.
 * @property {Cut[]} [cuts]
 * @property {SourcePart[]} [parts] Of an audiobook of several files, which are opened in its place
 */
/** @typedef {{url: string, seconds?: number}} SourcePart */

/** @typedef {{latitude: number, longitude: number}} Position */
/** @typedef {[name: string, latitude: number, longitude: number]} Town */
/** @typedef {{name: string, displayName: string}} Person */
/** @typedef {{people: Person[], received?: string}} Household What has been received is the server's markup. */
/** @typedef {{hasMap: boolean, tiles?: string, tileCredit?: string}} Basemap */

/**
 * @typedef {{type: string, item?: string, tag?: string, seconds?: number, rank?: number, note?: string, title?: string,
 *   progress?: number, creators?: string[], language?: string, spentSeconds?: number, playlist?: string,
 *   narrators?: string[], series?: string, seriesIndex?: number, rating?: number, audiobook?: string, to?: string,
 *   name?: string, rule?: EpisodeRule | null, replaces?: string[]} & Omit<Note, "id"> & PreferencesEdit} Intent
 */
/** @typedef {Intent & {id: string, at: string}} Change */
/** @typedef {{state: string, receivedBytes?: number, totalBytes?: number, error?: string}} Download */

/**
 * A section of a book, and where in it.
 * @typedef {object} Place
 * @property {number} section
 * @property {number} [offset]
 * @property {number} [fraction] Of the section's length
 * @property {string} [anchor]
 * @property {string} [format] If it is not in the book's usual one
 * @property {number} [progress] Through the whole book, which is how a `fraction` is saved
 */

/**
 * One that has not been saved has no `id`.
 * @typedef {object} Note
 * @property {string} [id]
 * @property {string[]} [versions]
 * @property {string[]} [otherTexts]
 * @property {string} [text]
 * @property {string} [quote]
 * @property {string} [color]
 * @property {number} [section]
 * @property {number} [offset]
 * @property {string} [format]
 * @property {number} [seconds]
 * @property {string} [picture]
 * @property {Blob} [photo] Until it is uploaded as the `picture`
 * @property {number} [latitude]
 * @property {number} [longitude]
 */

/** @typedef {{title: string, depth: number, section: number, anchor?: string}} Heading */
/** @typedef {Record<string, () => unknown>} Commands */
/**
 * Listens for as long as the book is open, and shows what the handler throws.
 * @typedef {<K extends keyof WindowEventMap>(
 *   target: EventTarget, type: K, handle: (event: WindowEventMap[K]) => unknown) => void} Listen
 */

/**
 * A change in the outbox. With a `refusal`, the server has turned it down.
 * @typedef {Change & {clock: Clock, refusal?: string}} Unsent
 */

/**
 * How far the device's clock is behind, in milliseconds, and the server's time when that was measured.
 * @typedef {{error: number, seen: number}} Clock
 */

/**
 * An item as this device keeps it. Of `usedAt`, only the order counts. `listedUnder` has the tags that it had when a
 * kept tag's list was fetched, and `heldFor` the vanished tags for which its copy stays. `parentTags` are its show's,
 * and `playlistOrder` has its place, from 0, in each playlist of either sort.
 * @typedef {Item & {id: string, guid?: string,
 *   tags?: string[], download?: Download, rating?: number, note?: string, private?: boolean,
 *   anonymous?: boolean, imported?: boolean, notes?: Note[], usedAt?: number, removed?: boolean,
 *   isTitleOnly?: boolean, isUnfetched?: boolean, listedUnder?: string[], heldFor?: string[],
 *   parentTags?: string[], playlistOrder?: Record<string, number>}} Known
 */

/**
 * What the pack holds of an item.
 * @typedef {object} Packed
 * @property {string} id
 * @property {number} bytes
 * @property {number} [fileBytes] Of the server's file, by which a new edition is noticed
 * @property {string} [effects] As of a `Source`, if a rendition was packed
 * @property {Cut[]} [cuts]
 * @property {string[]} parts The addresses of its file's parts
 * @property {Record<number, PackedFile>} [files] Of an audiobook of several files, those that are here, by their part
 * @property {string[]} extras Those of everything else
 * @property {string[]} [companions] What it had when it was packed, of what it may gain later
 * @property {boolean} [needsViewer]
 * @property {string} [text] For searching
 */

/** @typedef {{bytes: number, parts: string[], partSize: number, type: string}} PackedFile */

/**
 * @typedef {object} Rules
 * @property {Record<string, {isReplay?: boolean, finishedAt?: number}>} kept A replay was played before it was chosen.
 * @property {string[]} tags
 * @property {string[]} playlists
 * @property {number} perShow How many unplayed episodes of each show that has one of the tags
 * @property {number} queue How many of Up next
 * @property {boolean} reading
 * @property {number} hours How far ahead an audiobook is kept. With 0, it is kept whole.
 * @property {number} limit In bytes
 * @property {number} revision Counts the changes that call for other lists
 */

/** @typedef {{from: string, to: string, isOldInUse: boolean}} Rename */

/**
 * Why storage is empty although there was a pack: the browser has cleared it, or this is a newly installed app.
 * @typedef {"cleared" | "leftInBrowser"} PackLoss
 */

/** @typedef {Record<string, {wasPacked?: boolean, problem?: string}>} PackStates */

/** @typedef {{items: Known[], pack: Map<string, Packed>, packed: Known[], playlists: Playlist[]}} LocalLibrary */
