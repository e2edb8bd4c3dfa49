// The outline of the open page, kept up to date, and the unsaved text of the other pages.

import { byId, el, fitHeight, saved } from './dom.js';
import { inTurn } from './queue.js';
import { layOut, Row, rowsOf, startBlock } from './row.js';
import { href, view } from './view.js';

/** @typedef {import('./api.js').Block} Block */
/** @typedef {{page: string, block: Block, above?: Block, was: string, text: string}} Draft Unsaved text, as it is stored. */

const tree = byId('outline', HTMLElement);
const addButton = byId('add-block', HTMLButtonElement);

/** @type {Map<string, HTMLElement>} The rows of the open page, and of those with unsaved text, by path. */
const lists = new Map();
let shown = listOf('');

/** @param {string} path */
function listOf(path) {
  const list = lists.get(path) ?? el('div', { role: 'none', 'data-page': path });
  lists.set(path, list);
  return list;
}

const dirtyRows = () => [...lists.values()].flatMap(rowsOf).filter((row) => row.dirty);

export const isEditing = () => rowsOf(shown).some((row) => row.editor === document.activeElement);

/**
 * Shows a page. Rows with unsaved text stay, even if the page has gone.
 * @param {string} path @param {Block[]} [blocks] none if there is no such page
 */
export function showOutline(path, blocks) {
  const samePage = shown === lists.get(path);
  if (!samePage) switchTo(listOf(path));
  const rows = matchRows(blocks ?? [], samePage);
  const matched = new Set(rows);
  /** @type {Row | undefined} */
  let above;
  for (const row of rowsOf(shown)) {
    const typing = row.dirty || (row.editor && !row.block.id);
    if (!matched.has(row) && !typing) {
      row.closeEditor();
      row.element.remove();
      continue;
    }
    if (!matched.has(row)) rows.splice(placeFor(row, rows, above), 0, row);
    above = row;
  }
  arrange(rows);
  for (const { editor } of rows) if (editor && !samePage) fitHeight(editor);
  addButton.hidden = !blocks;
  tree.hidden = !blocks && rows.length === 0;
  layOut(shown);
}

/** @param {HTMLElement} list */
function switchTo(list) {
  for (const row of rowsOf(shown)) if (row.editor && !row.refused) inTurn(() => row.finish());
  tree.replaceChildren((shown = list));
  for (const [path, other] of lists) if (other !== list && !rowsOf(other).some((row) => row.dirty)) lists.delete(path);
  byId('scroller', HTMLElement).scrollTop = 0;
  showRefusals();
}

/** Returns a row for each block: the one that showed it, if there is one. @param {Block[]} blocks @param {boolean} highlight */
function matchRows(blocks, highlight) {
  const old = new Map(rowsOf(shown).map((row) => [row.block.id, row]));
  const ids = new Set(blocks.map(({ id }) => id));
  // A restart of the server gives new ids to the blocks that were edited.
  const orphans = new Map(rowsOf(shown).filter(({ editor, block }) => editor && block.id && !ids.has(block.id)).map((row) => [row.was, row]));
  return blocks.map((block) => {
    const known = old.get(block.id) ?? orphans.get(block.text);
    if (!old.has(block.id)) orphans.delete(block.text);
    const row = known ?? new Row(shown, block);
    if (highlight && !row.editor && known?.block.text !== block.text) {
      row.element.animate({ backgroundColor: ['var(--fresh)', 'transparent'] }, 1600);
    }
    known?.show(block);
    return row;
  });
}

/**
 * Returns where a row goes that the server does not have.
 * @param {Row} row @param {Row[]} rows @param {Row} [above] the one that it has been shown below
 */
function placeFor(row, rows, above) {
  const after = row.after && rows.includes(row.after) ? row.after : undefined;
  if (!after) return above ? rows.indexOf(above) + 1 : rows.length;
  let at = rows.indexOf(after) + 1;
  while (after.block.kind !== 'heading' && rows[at]?.block.depth > after.block.depth) at++;
  return at;
}

/** Puts the rows in order around the focused one, which would lose the focus if it were moved. @param {Row[]} rows */
function arrange(rows) {
  let next = shown.firstElementChild;
  for (const row of rows) {
    if (row.element === next) {
      next = next.nextElementSibling;
    } else if (row.focused) {
      next = row.element.nextElementSibling;
      queueMicrotask(() => row.element.scrollIntoView({ block: 'nearest' }));
    } else {
      shown.insertBefore(row.element, next);
    }
  }
}

/** Goes to the block that a link pointed at, if there was one. */
export function focusCurrent() {
  const row = view.block ? rowsOf(shown).find(({ block }) => block.id === view.block) : undefined;
  layOut(shown, row);
  row?.makeCurrent();
  row?.element.scrollIntoView({ block: 'center' });
}

/** Starts a block at the end of the open page. @param {string} [text] */
export function addBlock(text = '') {
  const editor = startBlock(shown).openEditor();
  editor.value = text;
  editor.focus();
}

/** Links to the other pages on which text could not be saved. */
function showRefusals() {
  const others = [...lists].filter(([, list]) => list !== shown && rowsOf(list).some((row) => row.refused));
  const names = others.map(([path]) => path.replace(/\.md$/, ''));
  byId('refusals', HTMLElement).replaceChildren(...names.map((name) => el('a', { href: href(name) }, `Some text in “${name}” is not saved yet`)));
}

/** @returns {Draft[]} */
function storedDrafts() {
  return JSON.parse(saved.get('drafts') || '[]');
}

/** Leaves the unsaved text with the browser, for the next tab that opens the outliner. */
function storeDrafts() {
  const rows = dirtyRows();
  const drafts = rows.map((row) => ({ page: row.list.dataset.page, block: row.block, above: row.savedAbove()?.block, was: row.was, text: row.editor?.value }));
  if (drafts.length) saved.set('drafts', JSON.stringify([...storedDrafts(), ...drafts]));
  for (const row of rows) row.closeEditor(); // the tab may come back from the browser's cache
}

function restoreDrafts() {
  /** @type {Map<string, Row>} By page and id: a saved block's row, or the last new one below it. */
  const rowAt = new Map();
  for (const { page, block, above, was, text } of storedDrafts()) {
    const row = new Row(listOf(page), block);
    const key = `${page}#${block.id || above?.id}`;
    if (!block.id) row.after = rowAt.get(key) ?? (above && new Row(row.list, above));
    rowAt.set(key, row);
    row.list.append(row.element);
    row.openEditor().value = text;
    row.was = row.stored = was;
    inTurn(() => row.finish());
  }
  saved.set('drafts', '');
}

addButton.onmousedown = (event) => event.preventDefault(); // an empty row would close, and pull the button from under the pointer
addButton.onclick = () => addBlock();
addEventListener('refusals', showRefusals);
addEventListener('pagehide', storeDrafts);
addEventListener('pageshow', restoreDrafts);
addEventListener('beforeunload', (event) => dirtyRows().length > 0 && event.preventDefault());
