// Types that every script may name. This file is not served.

/**
 * The fields of the API's items that scripts use. An episode that is only being previewed has no `id`.
 * @typedef {object} Item
 * @property {string} [id]
 * @property {string} kind
 * @property {string} title
 * @property {string} [parentTitle]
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
 * @property {Place} [location]
 * @property {string} [category]
 * @property {number} [latitude]
 * @property {number} [longitude]
 */

/** @typedef {{latitude: number, longitude: number}} Position */

/** @typedef {{type: string, item?: string, tag?: string, seconds?: number, rank?: number, note?: string}} Intent */
/** @typedef {Intent & {id: string, at: string}} Change */
/** @typedef {{state: string, receivedBytes?: number, totalBytes?: number, error?: string}} Download */

/**
 * A section of a book, and at most one way of saying where in it.
 * @typedef {object} Place
 * @property {number} section
 * @property {number} [offset]
 * @property {number} [fraction] Of the section's height
 * @property {string} [anchor]
 * @property {string | null} [words]
 * @property {number} [progress] Through the whole book; only saved
 */

/**
 * What the reader needs of an EPUB or a PDF.
 * @typedef {object} Book
 * @property {number[]} sizes The weight of each section
 * @property {Heading[]} contents
 * @property {boolean} rightToLeft
 * @property {boolean} isFlowing False for fixed pages
 * @property {(section: number) => Promise<string>} text
 * @property {(section: number) => Promise<HTMLElement>} render
 * @property {(step: number) => void} resize
 */

/**
 * One that has not been saved has no `id`.
 * @typedef {object} Note
 * @property {string} [id]
 * @property {string[]} [versions]
 * @property {string[]} [otherTexts]
 * @property {string} [text]
 * @property {string} [quote]
 * @property {number} [section]
 * @property {number} [offset]
 * @property {string} [picture]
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
