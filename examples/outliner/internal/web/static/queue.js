// The order in which the outline talks to the server, and the wait while it is down.

import { request, RequestError } from './api.js';
import { byId, toast } from './dom.js';

const retryMilliseconds = 1000;
const banner = byId('offline', HTMLElement);

let turn = Promise.resolve();

/**
 * Runs loads and edits one after another, so that typing need not wait for
 * the server and an older answer never replaces a newer one.
 * @param {() => Promise<unknown>} task
 */
export function inTurn(task) {
  turn = turn.then(task).then(() => {}, toast);
}

export const afterTurns = () => turn;

/** @param {boolean} connected */
export function setConnected(connected) {
  banner.hidden = connected;
}

export const isConnected = () => Boolean(banner.hidden);

/**
 * Repeats a request until the server is there to answer it. The later turns wait behind it.
 * @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>}
 */
export async function insist(method, path, body) {
  for (;;) {
    try {
      const answer = await request(method, path, body);
      setConnected(true);
      return answer;
    } catch (error) {
      if (!(error instanceof RequestError) || error.code !== 'OFFLINE') throw error;
      setConnected(false);
      await new Promise((resolve) => setTimeout(resolve, retryMilliseconds));
    }
  }
}
