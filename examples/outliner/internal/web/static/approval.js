// The dialog that shows what would change, and asks.

import { byId, el } from './dom.js';

const dialog = byId('approval', HTMLDialogElement);
const message = byId('message', HTMLTextAreaElement);

/** @type {Promise<unknown>} */
let earlier = Promise.resolve();

/**
 * Asks once any earlier question is answered. The focus starts on Refuse, so
 * that a key meant for something else approves nothing.
 * @param {import('./api.js').Preview} preview
 * @param {AbortSignal} [run] given for a question of the copilot's, which the end of its run withdraws
 * @returns {Promise<boolean>}
 */
export function confirmChange(preview, run) {
  const answer = earlier.then(() => !run?.aborted && ask(preview, run));
  earlier = answer;
  return answer;
}

/** @param {import('./api.js').Preview} preview @param {AbortSignal} [run] @returns {Promise<boolean>} */
function ask({ title, note = '', path = '', dangerous = false, diff = [] }, run) {
  byId('approval-title', HTMLElement).textContent = title;
  byId('approval-note', HTMLElement).textContent = note;
  byId('approval-path', HTMLElement).textContent = path;
  byId('approval-change', HTMLElement).hidden = diff.length === 0;
  byId('approval-diff', HTMLElement).replaceChildren(
    ...diff.map(({ op, text }) => el(op === '+' ? 'ins' : op === '-' ? 'del' : 'span', { 'data-op': op }, text)),
  );
  dialog.classList.toggle('dangerous', dangerous);
  dialog.returnValue = '';
  dialog.onkeydown = null;
  const before = document.activeElement;
  if (run) openBeside();
  else dialog.showModal();
  return new Promise((resolve) => {
    const withdraw = () => dialog.close();
    run?.addEventListener('abort', withdraw);
    dialog.onclose = () => {
      run?.removeEventListener('abort', withdraw);
      const focusLost = document.activeElement === document.body || dialog.contains(document.activeElement);
      if (focusLost && before instanceof HTMLElement) before.focus();
      resolve(dialog.returnValue === 'approve');
    };
  });
}

/**
 * The copilot asks at a time of its own, when the user may be typing. So its
 * question takes the focus only from an empty message, and gives it back for text.
 */
function openBeside() {
  let lent = document.activeElement === message && message.value === '';
  if (lent) dialog.show();
  else dialog.open = true;
  dialog.onkeydown = (event) => {
    const { key, repeat } = event;
    if (key === 'Tab') lent = false;
    else if (key === 'Escape') dialog.close();
    else if (key === 'Enter' && repeat) event.preventDefault(); // still the key that sent the message
    else if (key !== 'Enter' && key !== 'Shift' && lent) message.focus();
  };
}

// A click that ended the editing of a block would save it, and so outdate the change being approved.
for (const button of dialog.querySelectorAll('button')) button.onmousedown = (event) => event.preventDefault();
