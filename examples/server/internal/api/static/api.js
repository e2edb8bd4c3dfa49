// The server's API. The types have the fields of /openapi.json that the page reads.

/**
 * @typedef {object} Entity
 * @property {string} [slot]
 * @property {string} type
 * @property {string} [name]
 * @property {string} value
 * @property {unknown} normalizedValue
 * @property {number} startIndex in bytes of UTF-8, or -1
 * @property {number} endIndex
 * @property {{validationError?: string, contextHint?: string, choices?: string[], sensitive?: boolean}} metadata
 */

/** @typedef {{text: string, startIndex: number, endIndex: number, reason: string}} Unexplained */
/** @typedef {[number, number]} Span in bytes of UTF-8 */
/** @typedef {{intentId: string, confidence: number, reason?: string}} Candidate */

/**
 * @typedef {object} Result
 * @property {string} intentId
 * @property {number} confidence
 * @property {boolean} negated
 * @property {boolean} requiresConfirmation
 * @property {string} access
 * @property {string[]} missingSlots
 * @property {string[]} modifiers
 * @property {Entity[]} entities
 * @property {Unexplained[]} [unexplained]
 * @property {Result[]} [rest]
 * @property {Candidate[]} alternatives
 * @property {{classifierType: string, processingTimeMs: number, normalizationApplied: string[],
 *   disambiguationRequired: boolean, explanation: string, llmModel?: string, span?: Span, asides?: Span[]}} metadata
 */

/**
 * @typedef {object} Reply
 * @property {string} status
 * @property {string} prompt
 * @property {Result} result
 * @property {{error?: {message: string}}} [outcome]
 * @property {Reply[]} [rest]
 * @property {boolean} [replayed]
 */

/**
 * @typedef {object} Intent
 * @property {string} id
 * @property {string} [description]
 * @property {boolean} [confirmationRequired]
 * @property {string[]} [states]
 * @property {{name: string, type: string, required?: boolean}[]} [slots]
 * @property {{type: string, value: string}[]} [patterns]
 * @property {string[]} [examples]
 */

/** @typedef {{intents: Intent[], entities: Record<string, string[]>, locales: string[]}} Catalogue */
/** @typedef {{packs: {id: string}[], loadedAt: string, reloadError?: string}} Packs */
/** @typedef {{locale: string, states: string[], values: Record<string, string[]>}} Settings */
/** @typedef {Settings & {text: string, id?: string}} Query */

export class Unauthorized extends Error {}

const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// crypto.randomUUID is missing from a page that is served over plain HTTP.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const session = `playground-${newId()}`;
let token = "";

/** @param {string} value */
export function setToken(value) {
  token = value;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function call(method, path, query, signal) {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const body = query && JSON.stringify({ ...query, timeZone });
  const response = await fetch(`api/${path}`, { method, headers, body, signal }).catch(() => {
    throw new Error("The server can't be reached.");
  });
  if (response.ok) return response.status === 204 ? undefined : response.json();
  // A proxy's error need not be JSON.
  const failure = await response.json().catch(() => null);
  const message = failure?.error?.message ?? `The server answered ${response.status}.`;
  throw response.status === 401 ? new Unauthorized(message) : new Error(message);
}

/** @type {(query: Query, signal: AbortSignal) => Promise<Result>} */
export const classify = (query, signal) => call("POST", "intents/classify", query, signal);

/** @type {(query: Query, signal: AbortSignal) => Promise<{entities: Entity[]}>} */
export const extract = (query, signal) => call("POST", "entities/extract", query, signal);

/** @type {(query: Query) => Promise<Reply>} */
export const takeTurn = (query) => call("POST", `sessions/${session}/turns`, query);

/** @type {() => Promise<void>} */
export const forget = () => call("DELETE", `sessions/${session}/history`);

/** @type {() => Promise<Packs>} */
export const packs = () => call("GET", "packs");

/** @type {() => Promise<Catalogue>} */
export const catalogue = () => call("GET", "intents");
