// The server's API and the shapes of its answers.

/** @typedef {{name: string, blocks: number, preview: string}} PageEntry */
/** @typedef {{name: string, path: string, problem?: string, blocks: Block[]}} Page */
/**
 * @typedef {object} Block
 * @property {string} id
 * @property {'item' | 'heading' | 'prose'} kind
 * @property {string} marker
 * @property {number} depth
 * @property {number} indent how many list items it is inside
 * @property {string} text
 * @property {string} html
 * @property {string} revision changes with the id, depth and text
 * @property {'open' | 'done'} [task]
 */
/** @typedef {{id: string, page: string, text: string, excerpt: string}} BlockHit */
/** @typedef {{name: string, label: string, models: string[]}} Provider */
/** @typedef {{trail: string[], at: number, block?: string}} View */
/** @typedef {{op: ' ' | '+' | '-' | '…', text: string}} DiffLine */
/** @typedef {{title: string, note?: string, path?: string, dangerous?: boolean, diff?: DiffLine[]}} Preview */
/**
 * @typedef {{type: 'intent', result: {intentId: string, confidence: number, metadata: {explanation: string}}, access: string}
 *   | {type: 'thought', text: string}
 *   | {type: 'text', text?: string, html?: string}
 *   | {type: 'call', id: string, tool: string, text: string}
 *   | {type: 'result', id: string, text?: string, failed?: boolean, reason?: string}
 *   | {type: 'approval', id: string, preview: Preview}
 *   | {type: 'view', view: View}
 *   | {type: 'needs', access: string}
 *   | {type: 'retry' | 'error', text: string, reason?: string}
 *   | {type: 'done'}} ChatEvent
 */

export class RequestError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @param {string} method @param {string} path @param {object} [body] @param {AbortSignal} [signal] */
async function send(method, path, body, signal) {
  const response = await fetch(new URL(`/api/${path}`, location.origin), {
    method,
    signal,
    headers: body ? { 'Content-Type': 'application/json' } : {},
    body: body && JSON.stringify(body),
  }).catch((error) => {
    if (signal?.aborted) throw error;
  });
  // A proxy answers 502 to 504 for a server that is down.
  if (!response || (response.status >= 502 && response.status <= 504)) throw new RequestError('OFFLINE', 'The outliner’s server cannot be reached.');
  if (!response.ok) {
    const { error } = await response.json().catch(() => ({}));
    throw new RequestError(error?.code ?? 'UNKNOWN', error?.message ?? `The server answered ${response.status}.`);
  }
  return response;
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
export async function request(method, path, body) {
  return (await send(method, path, body)).json();
}

/**
 * Sends a message, and yields the run's events as they happen.
 * @param {object} message
 * @param {AbortSignal} signal stops the run
 * @returns {AsyncGenerator<ChatEvent>}
 */
export async function* chat(message, signal) {
  const { body } = await send('POST', 'chat', message, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ''; reader; ) {
    const { done, value } = await reader.read().catch(() => ({ done: true, value: '' }));
    if (done) break;
    const lines = (rest + value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) {
      /** @type {ChatEvent} */
      const event = JSON.parse(line);
      if (event.type === 'done') return;
      yield event;
    }
  }
  throw new Error('The connection to the server broke.');
}

/**
 * Calls changed now and whenever the notes change. A hidden tab gives up its
 * connection, since a browser allows only six to a host.
 * @param {() => void} changed
 * @param {(connected: boolean) => void} status
 */
export function watch(changed, status) {
  /** @type {EventSource | undefined} */
  let source;
  const connect = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(new URL('/api/changes', location.origin));
    source.onmessage = changed;
    source.onopen = () => status(true);
    source.onerror = () => status(false);
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}
