// Undo and redo. The server keeps the history, so it covers the copilot's changes too.

import { request } from './api.js';
import { byId, toast } from './dom.js';
import { inTurn, isConnected } from './queue.js';
import { go, place } from './view.js';

/** @typedef {'undo' | 'redo'} Action */

const words = { undo: ['Undo', 'Undid'], redo: ['Redo', 'Redid'] };
const actions = /** @type {Action[]} */ (['undo', 'redo']);

/** @param {KeyboardEvent} event @returns {Action | undefined} */
export function historyKey({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace('Key', ''); // on a Korean layout only the place says Z
  if (letter === 'Z') return shiftKey ? 'redo' : 'undo';
  return letter === 'Y' && ctrlKey ? 'redo' : undefined;
}

/** @param {Record<Action, string>} changes what each button would act on */
export function showHistory(changes) {
  for (const action of actions) {
    const button = byId(action, HTMLButtonElement);
    button.ariaDisabled = String(!changes[action]); // it still takes a click, which first saves the block being edited
    button.title = `${words[action][0]} ${changes[action]}`.trim();
  }
}

/** @param {Action} action */
function act(action) {
  if (!isConnected()) return toast(`${words[action][0]} needs the server.`);
  inTurn(async () => {
    /** @type {{change: string, left: string, page?: string}} */
    const { change, left, page } = await request('POST', action);
    toast(`${words[action][1]} ${change}.`);
    if (page ? page !== place() : left === place()) go(page ?? '');
  });
}

for (const action of actions) byId(action, HTMLElement).onclick = () => act(action);
addEventListener('keydown', (event) => {
  const action = historyKey(event);
  const hasOwnUndo = event.target instanceof Element && event.target.matches(':is(input, textarea):not(.block *), dialog *');
  if (!action || hasOwnUndo) return;
  event.preventDefault();
  if (!event.repeat) act(action);
});
