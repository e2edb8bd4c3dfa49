// One exchange of the conversation, drawn as its events arrive.

import { el, messageOf, showRendered } from './dom.js';

const intentLabels = new Map([
  ['conversational', 'Conversation'],
  ['information_request', 'Information request'],
  ['content_creation', 'Content creation'],
  ['content_modification', 'Content modification'],
  ['unknown', 'Unknown intent'],
]);

const accessLabels = new Map([
  ['none', 'no tools'],
  ['read', 'read only'],
  ['write', 'read and add'],
  ['full', 'full access'],
]);

const accessVerbs = new Map([
  ['read', 'read your notes'],
  ['write', 'add to your notes'],
  ['full', 'change or delete notes'],
]);

export class Exchange {
  /** @type {HTMLElement | undefined} The answer or thought that more text continues. */
  open;
  /** @type {Map<string, HTMLDetailsElement>} The calls that have no result yet. */
  calls = new Map();
  /** Whether a tool was called. */
  acted = false;
  failed = false;
  /** Says why the model is being asked again, for as long as that lasts. */
  waiting = el('p', { class: 'stopped' });

  /** @param {string} text @param {{allow: (access: string) => void, retry: () => void}} again sends it once more */
  constructor(text, again) {
    this.again = again;
    this.element = el('section', { class: 'exchange', 'aria-busy': 'true' }, el('p', { class: 'question' }, text));
  }

  /** @param {HTMLElement} part @param {HTMLElement} [open] */
  add(part, open) {
    this.waiting.remove();
    this.element.append(part);
    this.open = open;
  }

  /** @param {import('./api.js').ChatEvent} event */
  show(event) {
    switch (event.type) {
      case 'intent': {
        const { intentId, confidence, metadata } = event.result;
        const label = (intentLabels.get(intentId) ?? intentId) + (confidence ? ` · ${Math.round(confidence * 100)}%` : '');
        const access = el('span', { class: 'access', 'data-access': event.access }, accessLabels.get(event.access) ?? event.access);
        return this.add(el('p', { class: 'intent', title: metadata.explanation }, el('span', {}, label), access));
      }
      case 'thought':
        if (!this.open?.matches('pre')) {
          const text = el('pre');
          this.add(el('details', { class: 'step thought' }, el('summary', {}, 'Thinking'), text), text);
        }
        return this.open?.append(event.text);
      case 'text': {
        const answer = this.open?.matches('.answer') ? this.open : el('div', { class: 'answer markdown' });
        if (answer !== this.open) this.add(answer, answer);
        if (event.html) return showRendered(answer, event.html);
        return (answer.querySelector(':scope > p:last-child') ?? answer).append(event.text ?? '');
      }
      case 'call': {
        const summary = el('summary', {}, el('code', {}, event.tool), el('span', {}, gist(event.text)));
        const step = el('details', { class: 'step', 'data-state': 'running' }, summary, el('pre', {}, event.text));
        this.calls.set(event.id, step);
        this.acted = true;
        return this.add(step);
      }
      case 'result': {
        const step = this.calls.get(event.id);
        this.calls.delete(event.id);
        step?.setAttribute('data-state', event.failed ? 'failed' : 'done');
        step?.append(el('pre', {}, event.text ?? ''));
        if (event.reason) this.add(el('p', { class: 'reason' }, messageOf(event.reason)));
        return;
      }
      case 'needs': {
        const button = el('button', {}, 'Allow once');
        button.onclick = () => this.again.allow(event.access);
        const why = `The model wanted to ${accessVerbs.get(event.access)}, which your message did not ask for.`;
        return this.add(el('div', { class: 'needs' }, el('span', {}, why), button));
      }
      case 'retry':
        if (this.open?.matches('.answer')) this.open.remove();
        this.waiting.textContent = `${event.reason} Trying again…`;
        return this.add(this.waiting);
      case 'error': {
        this.failed = true;
        const button = el('button', {}, 'Try again');
        button.onclick = this.again.retry;
        const why = el('div', {}, el('p', {}, messageOf(event.reason ?? event.text)));
        if (event.reason && event.reason !== event.text) why.append(el('details', {}, el('summary', {}, 'Details'), event.text));
        return this.add(el('div', { class: 'failure', role: 'alert' }, why, button));
      }
    }
  }

  /** @param {boolean} stopped */
  end(stopped) {
    for (const step of this.calls.values()) step.dataset.state = 'stopped';
    if (stopped) this.add(el('p', { class: 'stopped' }, 'Stopped'));
    this.element.ariaBusy = 'false';
  }
}

/** @param {string} json a call's arguments @returns {string} the first words among them */
function gist(json) {
  try {
    return Object.values(JSON.parse(json)).find((value) => typeof value === 'string') ?? '';
  } catch {
    return '';
  }
}
