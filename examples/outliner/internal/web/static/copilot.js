// The copilot's panel: opening and sizing it, choosing a model, and sending a message.

import { chat, request } from './api.js';
import { confirmChange } from './approval.js';
import { byId, composing, el, fitHeight, messageOf, saved, toast } from './dom.js';
import { Mentions } from './mentions.js';
import { isEditing } from './outline.js';
import { Exchange } from './transcript.js';
import { setView, view } from './view.js';

const panel = byId('copilot', HTMLElement);
const toggle = byId('toggle', HTMLButtonElement);
const conversation = byId('conversation', HTMLElement);
const log = byId('log', HTMLElement);
const message = byId('message', HTMLTextAreaElement);
const provider = byId('provider', HTMLSelectElement);
const model = byId('model', HTMLInputElement);
const sendButton = byId('send', HTMLButtonElement);
const stopButton = byId('stop', HTMLButtonElement);

const newSession = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

let session = newSession();
/** @type {AbortController | undefined} */
let running;
/** @type {Element | null} */
let focusBefore = null;

/** @param {boolean} open */
function setOpen(open) {
  panel.hidden = !open;
  toggle.ariaExpanded = String(open);
  saved.set('open', open ? 'yes' : '');
  if (open) {
    focusBefore = document.activeElement;
    (message.disabled ? byId('close', HTMLElement) : message).focus();
  } else {
    (focusBefore instanceof HTMLElement && focusBefore.isConnected ? focusBefore : toggle).focus();
  }
}

/** @param {AbortController} [run] */
function setRunning(run) {
  running = run;
  if (panel.contains(document.activeElement) && document.activeElement instanceof HTMLButtonElement) message.focus();
  sendButton.hidden = Boolean(run);
  stopButton.hidden = !run;
}

/**
 * @param {string} text
 * @param {string} [allow] access that the user grants by hand
 * @param {import('./api.js').View} [from] where the user was, which a second try must keep for "this page"
 */
async function send(text, allow, from = structuredClone(view)) {
  const run = new AbortController();
  setRunning(run);
  for (const button of log.querySelectorAll('.needs button, .failure button')) button.remove();
  const exchange = new Exchange(text, {
    allow: (access) => running ?? send(text, access, from),
    retry() {
      if (running) return;
      if (message.value === text) setMessage('');
      send(text, allow, from);
      if (!exchange.acted) exchange.element.remove();
    },
  });
  log.append(exchange.element);
  conversation.scrollTop = conversation.scrollHeight;

  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const body = { text, session, timeZone, provider: provider.value, model: model.value.trim(), view: from, allow };
  try {
    for await (const event of chat(body, run.signal)) {
      const following = conversation.scrollHeight - conversation.scrollTop - conversation.clientHeight < 60;
      if (event.type === 'view') follow(event.view);
      else if (event.type === 'approval') answer(event.id, event.preview, run.signal).catch(toast);
      else exchange.show(event);
      if (following) conversation.scrollTop = conversation.scrollHeight;
    }
  } catch (error) {
    if (!run.signal.aborted) exchange.show({ type: 'error', text: messageOf(error) });
  }
  exchange.end(run.signal.aborted);
  if (exchange.failed && !message.value) setMessage(text);
  run.abort(); // withdraws a question that is still open
  setRunning();
}

/** Goes where the copilot has gone, unless that would take away the block being typed. @param {import('./api.js').View} next */
function follow(next) {
  if (!isEditing()) setView(next);
}

/** @param {string} text */
function setMessage(text) {
  message.value = text;
  fitHeight(message);
}

/** @param {string} id @param {import('./api.js').Preview} preview @param {AbortSignal} signal */
async function answer(id, preview, signal) {
  const approve = await confirmChange(preview, signal);
  if (!signal.aborted) await request('POST', `approvals/${id}`, { approve });
}

function submit() {
  const text = message.value.trim();
  if (!text || running) return;
  if (!model.value.trim()) {
    toast('Enter the name of a model first.');
    return model.focus();
  }
  setMessage('');
  send(text);
}

function clear() {
  running?.abort();
  request('DELETE', `sessions/${session}`).catch(toast);
  session = newSession();
  log.replaceChildren();
  message.focus();
}

function setUpWidth() {
  const handle = byId('resize', HTMLElement);
  let width = 0;
  /** @param {number} wanted */
  const resize = (wanted) => {
    const [least, most] = [320, Math.max(320, innerWidth - 480)];
    width = Math.round(Math.min(Math.max(wanted, least), most));
    panel.style.width = `${width}px`;
    Object.assign(handle, { ariaValueNow: String(width), ariaValueMin: String(least), ariaValueMax: String(most) });
  };
  resize(Number(saved.get('width')) || 420);
  handle.onpointerdown = (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  };
  handle.onpointermove = (event) => handle.hasPointerCapture(event.pointerId) && resize(innerWidth - event.clientX);
  handle.onpointerup = handle.onkeyup = () => saved.set('width', String(width));
  handle.onkeydown = ({ key }) => {
    if (key === 'ArrowLeft' || key === 'ArrowRight') resize(width + (key === 'ArrowLeft' ? 24 : -24));
  };
}

async function setUpModels() {
  /** @type {{providers: import('./api.js').Provider[], setup: {label: string, how: string}[]}} */
  const { providers, setup } = await request('GET', 'providers');
  const none = providers.length === 0;
  byId('setup', HTMLElement).hidden = !none;
  byId('welcome', HTMLElement).hidden = byId('composer', HTMLElement).hidden = message.disabled = none;
  byId('setup-ways', HTMLElement).replaceChildren(...setup.flatMap(({ label, how }) => [el('dt', {}, label), el('dd', {}, el('code', {}, how))]));
  if (none) return;

  provider.replaceChildren(...providers.map(({ name, label }) => el('option', { value: name }, label)));
  provider.selectedIndex = Math.max(0, providers.findIndex(({ name }) => name === saved.get('provider')));
  const showModels = () => {
    const { name, models } = providers[provider.selectedIndex];
    byId('models', HTMLElement).replaceChildren(...models.map((value) => el('option', { value })));
    model.value = saved.get(`model.${name}`) || (models[0] ?? '');
  };
  showModels();
  provider.onchange = () => {
    saved.set('provider', provider.value);
    showModels();
  };
  model.oninput = () => saved.set(`model.${provider.value}`, model.value.trim());
}

/** @param {() => import('./api.js').PageEntry[]} pages */
export async function startCopilot(pages) {
  const mentions = new Mentions(message, pages);
  message.oninput = () => fitHeight(message);
  message.onkeydown = (event) => {
    if (composing(event)) return;
    if (mentions.key(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      submit();
    }
  };
  panel.onkeydown = (event) => {
    if (event.key !== 'Escape' || composing(event)) return;
    if (running) running.abort();
    else setOpen(false);
  };
  addEventListener('keydown', (event) => {
    // On a Korean layout the key is "ㅏ", and only its place says K.
    const k = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() === 'k' : event.code === 'KeyK';
    if (!k || !event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    setOpen(Boolean(panel.hidden));
  });
  byId('composer', HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  toggle.onclick = () => setOpen(Boolean(panel.hidden));
  stopButton.onclick = () => running?.abort();
  byId('close', HTMLElement).onclick = () => setOpen(false);
  byId('clear', HTMLElement).onclick = clear;
  if (/Mac|iPhone|iPad/.test(navigator.userAgent)) byId('shortcut', HTMLElement).textContent = '⌘ ⇧ K';

  setUpWidth();
  await setUpModels();
  if (saved.get('open')) setOpen(true);
}
