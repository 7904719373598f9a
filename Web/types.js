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
 */

/** @typedef {{type: string, item: string, tag?: string, seconds?: number, rank?: number}} Intent */
/** @typedef {Intent & {id: string, at: string}} Change */
/** @typedef {{state: string, receivedBytes?: number, totalBytes?: number, error?: string}} Download */
