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
 * @property {{text: string, reason: string}[]} [unexplained]
 * @property {Result[]} [rest]
 * @property {Candidate[]} alternatives
 * @property {{classifierType: string, processingTimeMs: number, normalizationApplied: string[],
 *   disambiguationRequired: boolean, explanation: string, llmModel?: string}} metadata
 */

/**
 * @typedef {object} Reply
 * @property {string} status
 * @property {string} prompt
 * @property {Result} result
 * @property {{error?: {message: string}}} [outcome]
 * @property {Reply[]} [rest]
 */

/** @typedef {{id: string, description?: string, example?: string}} Intent */
/** @typedef {{packs: {id: string, intents: Intent[]}[], reloadError?: string}} Packs */

export class Unauthorized extends Error {}

const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// crypto.randomUUID is missing from a page that is served over plain HTTP.
const session = `playground-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
let token = "";

/** @param {string} value */
export function setToken(value) {
  token = value;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string} [text]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function call(method, path, text, signal) {
  const headers = new Headers({ "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const body = text === undefined ? undefined : JSON.stringify({ text, timeZone });
  const response = await fetch(`api/${path}`, { method, headers, body, signal }).catch(() => {
    throw new Error("The server can't be reached.");
  });
  if (response.ok) return response.status === 204 ? undefined : response.json();
  // A proxy's error need not be JSON.
  const failure = await response.json().catch(() => null);
  const message = failure?.error?.message ?? `The server answered ${response.status}.`;
  throw response.status === 401 ? new Unauthorized(message) : new Error(message);
}

/** @type {(text: string, signal: AbortSignal) => Promise<Result>} */
export const classify = (text, signal) => call("POST", "intents/classify", text, signal);

/** @type {(text: string, signal: AbortSignal) => Promise<{entities: Entity[]}>} */
export const extract = (text, signal) => call("POST", "entities/extract", text, signal);

/** @type {(text: string) => Promise<Reply>} */
export const takeTurn = (text) => call("POST", `sessions/${session}/turns`, text);

/** @type {() => Promise<void>} */
export const forget = () => call("DELETE", `sessions/${session}/history`);

/** @type {() => Promise<Packs>} */
export const packs = () => call("GET", "packs");
