// One block on the screen: how it is shown, edited and saved.

import { RequestError } from './api.js';
import { confirmChange } from './approval.js';
import { byId, composing, el, fitHeight, showRendered } from './dom.js';
import { historyKey } from './history.js';
import { afterTurns, inTurn, insist } from './queue.js';
import { view } from './view.js';

/** @typedef {import('./api.js').Block} Block */

/** @type {WeakMap<Element, Row>} */
const rowOf = new WeakMap();
/** @type {Row | undefined} The row in which Backspace was last pressed. Holding the key erases in no other. */
let erasing;

/** @param {HTMLElement} list the rows of one page, whose path is its data-page */
export const rowsOf = (list) => [...list.children].flatMap((element) => rowOf.get(element) ?? []);

export class Row {
  /** @type {HTMLTextAreaElement | undefined} */
  editor;
  /** The text that the editor started from; the server refuses to replace any other. */
  was = '';
  /** What the editor held when it was opened or last saved. */
  stored = '';
  /** Whether the editor has steps of its own to undo and redo. */
  typed = false;
  /** @type {Row | undefined} The row that a new one was started below. */
  after;
  collapsed = false;
  bullet = el('span', { class: 'bullet' });
  body = el('div', { class: 'body markdown' });
  element = el('div', { class: 'block', role: 'treeitem', tabindex: '-1' }, this.bullet, this.body);

  /** @param {HTMLElement} list @param {Block} block with an empty id until the server has it */
  constructor(list, block) {
    this.list = list;
    this.block = block;
    rowOf.set(this.element, this);
    this.show(block);
    this.bullet.onclick = () => this.collapse(!this.collapsed);
    this.body.onclick = ({ target }) => {
      if (target instanceof Element && target.closest('a, input, textarea')) return;
      if (getSelection()?.isCollapsed) this.edit();
    };
    this.element.addEventListener('focusin', () => this.makeCurrent());
    this.element.onkeydown = (event) => {
      if (composing(event)) return;
      const handled = event.target === this.editor ? this.editorKey(event) : event.target === this.element && this.rowKey(event);
      if (handled) event.preventDefault();
    };
  }

  /** Whether the editor holds text that the server does not have. */
  get dirty() {
    if (!this.editor) return false;
    return this.block.id ? this.editor.value !== this.stored : this.editor.value.trim() !== '';
  }

  get refused() {
    return this.element.classList.contains('unsaved');
  }

  get focused() {
    return this.element.contains(document.activeElement);
  }

  /** @param {Block} block */
  show(block) {
    const changed = block.html !== this.block.html || block.task !== this.block.task || !this.body.firstChild;
    this.block = block;
    const { dataset, style } = this.element;
    Object.assign(dataset, { id: block.id, kind: block.kind, task: block.task ?? '', level: block.kind === 'heading' ? block.marker.length : '' });
    style.setProperty('--indent', String(block.indent));
    this.element.ariaLevel = String(block.depth + 1);
    this.bullet.textContent = /^\d/.test(block.marker) ? block.marker : '';
    if (this.editor && block.id && !this.dirty && block.text !== this.was) this.load(block.text); // changed by an undo, or elsewhere
    if (this.editor || !changed) return;
    showRendered(this.body, block.html);
    if (!block.task) return;
    const box = el('input', { type: 'checkbox', tabindex: '-1', 'aria-label': 'Done' });
    box.checked = block.task === 'done';
    box.onclick = (event) => (event.preventDefault(), this.toggleTask());
    this.body.prepend(box);
  }

  /** @param {string} op @param {object} [fields] @returns {Promise<Block & {last?: Block}>} */
  send(op, fields) {
    return insist('POST', 'edits', { op, page: this.list.dataset.page, block: this.block.id, was: this.block.text, ...fields });
  }

  toggleTask() {
    const text = (this.block.task === 'done' ? '[ ]' : '[x]') + this.block.text.slice(3);
    inTurn(async () => this.show(await this.send('update', { text })));
  }

  makeCurrent() {
    view.block = this.block.id;
    for (const row of rowsOf(this.list)) {
      row.element.tabIndex = row === this ? 0 : -1;
      row.element.ariaSelected = String(row === this);
    }
  }

  descendants() {
    const later = rowsOf(this.list).slice(rowsOf(this.list).indexOf(this) + 1);
    const end = later.findIndex((row) => row.block.depth <= this.block.depth);
    return end < 0 ? later : later.slice(0, end);
  }

  /** @param {boolean} collapsed */
  collapse(collapsed) {
    this.collapsed = collapsed;
    layOut(this.list);
  }

  /** @param {number} step */
  neighbour(step) {
    const rows = rowsOf(this.list).filter((row) => !row.element.hidden);
    return rows[rows.indexOf(this) + step];
  }

  edit() {
    this.openEditor().focus();
  }

  openEditor() {
    if (this.editor) return this.editor;
    const editor = (this.editor = el('textarea', { rows: '1', 'aria-label': 'Block text' }));
    editor.oninput = () => {
      this.typed = true;
      this.setRefused(false); // the new text may be accepted, so Esc must not drop it
      fitHeight(editor);
    };
    editor.onpaste = (event) => this.paste(editor, event);
    editor.onblur = () => inTurn(() => this.finish());
    this.body.replaceChildren(editor);
    this.load(this.block.text);
    return editor;
  }

  /** @param {string} text as the server has it */
  load(text) {
    if (!this.editor) return;
    this.editor.value = this.was = this.stored = text;
    this.typed = false;
    fitHeight(this.editor);
  }

  /** Has a pasted list saved at once, which makes blocks of it. @param {HTMLTextAreaElement} editor @param {ClipboardEvent} event */
  paste(editor, event) {
    const text = event.clipboardData?.getData('text/plain').replace(/^([ \t]*)[•◦▪][ \t]+/gm, '$1- ') ?? '';
    const before = editor.value.slice(0, editor.selectionStart);
    const items = text.match(/^[ \t]*([-*+]|\d+[.)])[ \t]/gm) ?? [];
    const inCode = /```|~~~/.test(before);
    if (items.length < 2 || inCode) return;
    event.preventDefault();
    const opensWithItem = text.startsWith(items[0] ?? '');
    editor.setRangeText(opensWithItem && before.trim() ? `\n${text}` : text, editor.selectionStart, editor.selectionEnd, 'end');
    fitHeight(editor);
    startBlock(this.list, this).edit();
  }

  /** The nearest row above a new one that the server has. */
  savedAbove() {
    let { after } = this;
    while (after && !after.block.id) after = after.after;
    return after;
  }

  /** Until the text is saved the editor stays open, so that no typing is lost. @param {boolean} [evenEmpty] */
  async save(evenEmpty = false) {
    const { editor, block: old } = this;
    if (!editor || !(this.dirty || (evenEmpty && !old.id))) return;
    const text = editor.value;
    const above = this.savedAbove()?.block;
    let block;
    try {
      block = await (old.id ? this.send('update', { was: this.was, text }) : this.send('insert', { block: above?.id, was: above?.text, text }));
    } catch (error) {
      if (!old.id || !(error instanceof RequestError) || error.code !== 'NOT_FOUND') {
        this.setRefused(true);
        throw error;
      }
      // It was deleted elsewhere, so what has been typed becomes a new block.
      this.block = { ...old, id: '' };
      this.after = this.neighbour(-1);
      await this.save();
      return;
    }
    this.setRefused(false);
    this.was = block.text;
    this.stored = text;
    if (editor.value === text && text.trim() !== block.text) this.load(block.text);
    if (this.element.ariaSelected === 'true') view.block = block.id;
    this.show(block);
    if (block.last && block.last.id !== block.id) this.handOver(new Row(this.list, block.last));
  }

  /** Lets the rows that were started below this one follow the list that its text became. @param {Row} last */
  handOver(last) {
    this.element.after(last.element);
    for (const row of rowsOf(this.list)) if (row.after === this) row.after = last;
  }

  /** @param {boolean} refused */
  setRefused(refused) {
    if (refused === this.refused) return;
    this.element.classList.toggle('unsaved', refused);
    dispatchEvent(new Event('refusals'));
  }

  async finish() {
    await this.save();
    if (!this.dirty && this.editor !== document.activeElement) this.closeEditor();
  }

  closeEditor() {
    if (!this.editor) return;
    this.editor.onblur = null;
    this.editor = undefined;
    this.setRefused(false);
    this.body.replaceChildren();
    if (this.block.id) this.show(this.block);
    else this.element.remove();
  }

  /** @param {'indent' | 'outdent' | 'up' | 'down'} op */
  move(op) {
    inTurn(async () => {
      await this.save(true);
      // A row that was left empty has been dropped.
      if (this.block.id) this.show(await this.send(op));
    });
  }

  async remove() {
    await afterTurns(); // the user's own edits may still be on their way
    // The page may be reloaded behind the dialog, so note now what is agreed to.
    const was = this.block.text;
    const under = this.descendants().flatMap(({ block }) => block.revision || []);
    const count = under.length;
    const title = `Delete this block${count ? ` and the ${count} under it` : ''}?`;
    if ((count || was) && !(await confirmChange({ title, note: was, dangerous: true }))) return;
    (this.neighbour(-1) ?? this.neighbour(count + 1))?.element.focus();
    inTurn(() => this.send('delete', { was, under }));
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  moveKey({ key, altKey }) {
    if (!altKey || (key !== 'ArrowUp' && key !== 'ArrowDown')) return false;
    this.move(key === 'ArrowUp' ? 'up' : 'down');
    return true;
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  rowKey(event) {
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey) return this.moveKey(event);
    if (key === 'ArrowUp' || key === 'ArrowDown') this.neighbour(key === 'ArrowUp' ? -1 : +1)?.element.focus();
    else if (key === 'ArrowLeft' || key === 'ArrowRight') this.collapse(key === 'ArrowLeft');
    else if (key === 'Enter') this.edit();
    else if (key === ' ' && this.block.task) this.toggleTask();
    else if (key !== 'Delete' && key !== 'Backspace') return false;
    else if (!repeat) this.remove();
    return true;
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether the key was used */
  editorKey(event) {
    const { key, shiftKey } = event;
    const action = historyKey(event);
    if (action) {
      // The browser takes back the typing first; only then is it the turn of saved changes.
      if (this.typed && (this.dirty || action === 'redo')) event.stopPropagation();
      return false;
    }
    if (key === 'Backspace') return this.backspace(event.repeat);
    if (key === 'Enter' && !shiftKey) startBlock(this.list, this).edit();
    else if (key === 'Tab') this.move(shiftKey ? 'outdent' : 'indent');
    else if (key === 'Escape') this.escape();
    else return this.moveKey(event);
    return true;
  }

  /** Leaves the editor, which saves its text. Only text that the server has refused is dropped. */
  escape() {
    const stays = this.block.id || (this.dirty && !this.refused);
    const next = stays ? this : this.neighbour(-1);
    if (this.refused) this.closeEditor();
    (next?.element ?? byId('add-block', HTMLElement)).focus();
  }

  /** @param {boolean} held @returns {boolean} whether the key was used */
  backspace(held) {
    const empty = this.editor?.value === '';
    if (held) return empty || erasing !== this;
    erasing = this;
    if (!empty || this.descendants().length > 0) return false;
    const previous = this.neighbour(-1);
    this.closeEditor();
    this.element.remove();
    if (previous) previous.edit();
    else byId('add-block', HTMLElement).focus();
    inTurn(async () => this.block.id && this.send('delete', { was: this.was }));
    return true;
  }
}

/** @param {HTMLElement} list @param {Row} [after] the end of the page if there is none */
export function startBlock(list, after) {
  const heading = after?.block.kind === 'heading';
  const depth = (after?.block.depth ?? 0) + Number(heading);
  const row = new Row(list, { id: '', kind: 'item', marker: '-', depth, indent: after?.block.indent ?? 0, text: '', html: '', revision: '' });
  row.after = after;
  if (after) ((!heading && after.descendants().at(-1)) || after).element.after(row.element);
  else list.append(row.element);
  return row;
}

/**
 * Hides what is collapsed, but for the rows that the user must see, and keeps one row within reach of the Tab key.
 * @param {HTMLElement} list @param {Row} [wanted] a row to reveal
 */
export function layOut(list, wanted) {
  const rows = rowsOf(list);
  let openBelow = -1;
  for (const row of rows.toReversed()) {
    if (row.block.depth < openBelow) {
      row.collapsed = false;
      openBelow = row.block.depth;
    }
    if (row.focused || row.refused || row === wanted) openBelow = row.block.depth;
  }
  let hideBelow = Infinity;
  rows.forEach((row, i) => {
    const { depth } = row.block;
    const parent = rows[i + 1]?.block.depth > depth;
    row.element.hidden = depth > hideBelow;
    row.element.ariaExpanded = parent ? String(!row.collapsed) : null;
    if (!row.element.hidden) hideBelow = parent && row.collapsed ? depth : Infinity;
  });
  if (rows.length && !rows.some(({ element }) => element.tabIndex === 0 && !element.hidden)) rows[0].element.tabIndex = 0;
}
