// The page list, the search, the index and the frame around the outline.

import { request, RequestError, watch } from './api.js';
import { confirmChange } from './approval.js';
import { startCopilot } from './copilot.js';
import { byId, composing, el, icon, toast } from './dom.js';
import { showHistory } from './history.js';
import { addBlock, focusCurrent, showOutline } from './outline.js';
import { inTurn, insist, setConnected } from './queue.js';
import { followAddress, go, href, isFolder, place, setView, travel, view } from './view.js';

const mostHits = 50;

const filter = byId('filter', HTMLInputElement);
const index = byId('index', HTMLElement);
const renameForm = byId('rename', HTMLFormElement);
const newName = byId('new-name', HTMLInputElement);

/** @type {import('./api.js').PageEntry[]} */
let pages = [];
/** @type {{blocks: import('./api.js').BlockHit[], total: number}} The blocks that hold the search's words. */
let hits = { blocks: [], total: 0 };
let refreshWaiting = false;
let pageName = '';
let opening = false;

/** @param {string} name */
const folderOf = (name) => name.slice(0, name.lastIndexOf('/') + 1);
/** @param {string} name */
const titleOf = (name) => name.replace(/\/$/, '').split('/').pop() ?? '';
/** @param {string} text */
const fold = (text) => text.normalize('NFC').toLowerCase().trim();
/** @param {string} name a page's @param {string} query */
const isCalled = (name, query) => [name, titleOf(name)].some((spelling) => fold(spelling) === fold(query));

function refresh() {
  if (refreshWaiting) return;
  refreshWaiting = true;
  inTurn(async () => {
    refreshWaiting = false;
    const path = place();
    const [list, page] = await Promise.all([insist('GET', 'pages'), isFolder(path) ? undefined : loadPage(path)]);
    pages = list.pages;
    if (path !== place()) return; // the move has asked for another refresh
    pageName = page?.name ?? '';
    showFrame(path, page);
    showHistory(list);
    search();
    showOutline(page?.path ?? `${path}.md`, page?.problem ? undefined : page?.blocks);
  });
}

/** @param {string} name @returns {Promise<import('./api.js').Page | undefined>} */
async function loadPage(name) {
  try {
    return await insist('GET', `page?${new URLSearchParams({ name })}`);
  } catch (error) {
    if (error instanceof RequestError && ['NOT_FOUND', 'INVALID'].includes(error.code)) return undefined; // none or several have the name
    throw error;
  }
}

/**
 * Replaces an element's children only if they differ, so that a live update does not take the keyboard focus.
 * @param {HTMLElement} element @param {HTMLElement[]} children
 */
function update(element, children) {
  const old = [...element.children];
  if (old.length === children.length && old.every((child, i) => child.isEqualNode(children[i]))) return;
  const focused = element.contains(document.activeElement) && document.activeElement?.getAttribute('href');
  element.replaceChildren();
  for (const child of children) element.append(child);
  children.find((child) => child.getAttribute('href') === focused)?.focus();
}

/** @param {string} query @returns {Promise<typeof hits>} */
const findText = (query) => request('GET', `blocks?${new URLSearchParams({ query, limit: String(mostHits) })}`);

async function search() {
  const query = filter.value.trim();
  if (!query) hits = { blocks: [], total: 0 };
  showList();
  const found = query && (await findText(query).catch(() => undefined)); // the banner tells of a server that is down
  if (!found || query !== filter.value.trim()) return;
  hits = found;
  showList();
}

function showList() {
  const query = fold(filter.value);
  const found = pages.filter((page) => fold(page.name).includes(query));
  found.sort((a, b) => folderOf(a.name).localeCompare(folderOf(b.name)));
  /** @type {HTMLElement[]} */
  const items = [];
  let folder = '';
  for (const { name } of found) {
    if (folderOf(name) !== folder) {
      folder = folderOf(name);
      items.push(el('a', { href: href(folder), class: 'folder' }, icon('folder'), el('span', {}, folder.slice(0, -1))));
    }
    const link = el('a', { href: href(name), class: folder ? 'page inside' : 'page' }, icon('page'), el('span', {}, titleOf(name)));
    if (name === place()) link.setAttribute('aria-current', 'page');
    items.push(link);
  }
  if (query && !pages.some((page) => fold(page.name) === query)) items.push(createButton(filter.value.trim()));
  if (hits.total) items.push(el('p', { class: 'folder' }, hits.total > mostHits ? `In the text: ${mostHits} of ${hits.total}` : 'In the text'));
  for (const { id, page, excerpt } of hits.blocks) {
    items.push(el('a', { href: `${href(page)}?${id}`, class: 'hit' }, el('span', {}, excerpt), el('small', {}, page)));
  }
  update(byId('pages', HTMLElement), items);
}

/** @param {string} name */
function createButton(name) {
  const button = el('button', { class: 'quiet create' }, icon('plus'), el('span', {}, `Create “${name}”`));
  button.onclick = () => openWith(() => createPage(name));
  return button;
}

/**
 * Goes to a page for what is in the search box. The box takes what is typed until the page is there.
 * @param {(query: string) => Promise<void>} open
 */
function openWith(open) {
  const query = filter.value;
  filter.value = '';
  filter.focus();
  opening = true;
  inTurn(async () => {
    try {
      await open(query.trim());
    } catch (error) {
      filter.value = query + filter.value;
      throw error;
    } finally {
      inTurn(async () => (opening = false));
    }
  });
}

/** Opens the page of that name, or else the first with the words in its name or text, or else a new one. @param {string} query */
async function openBest(query) {
  const named = pages.filter(({ name }) => isCalled(name, query));
  if (named.length > 1) return go(query);
  const page = named[0] ?? pages.find(({ name }) => fold(name).includes(fold(query)));
  if (page) return go(page.name);
  const [hit] = (await findText(query)).blocks;
  return hit ? go(hit.page, hit.id) : createPage(query);
}

/** @param {string} name */
async function createPage(name) {
  const page = await request('POST', 'pages', { name });
  go(page.name);
  inTurn(async () => {
    addBlock(filter.value);
    filter.value = '';
    search();
  });
}

async function renamePage() {
  const [name, to] = [place(), newName.value.trim()];
  const page = to === pageName ? { name } : await request('POST', 'renames', { name, to });
  setView({ ...view, trail: view.trail.map((path) => (path === name ? page.name : path)) });
  byId('rename-page', HTMLElement).focus();
}

/** @param {string} path @param {import('./api.js').Page} [page] */
function showFrame(path, page) {
  const title = titleOf(page?.name ?? path) || 'All pages';
  document.title = `${title} · Outliner`;
  byId('title', HTMLElement).textContent = title;
  byId('back', HTMLButtonElement).disabled = view.at === 0;
  byId('forward', HTMLButtonElement).disabled = view.at === view.trail.length - 1;
  byId('delete-page', HTMLElement).hidden = byId('rename-page', HTMLElement).hidden = !page;

  const crumbs = [el('a', { href: '#/' }, 'All pages')];
  let walked = '';
  for (const part of path.match(/[^/]+\/?/g) ?? []) crumbs.push(el('a', { href: href((walked += part)) }, titleOf(part)));
  update(byId('breadcrumb', HTMLElement), crumbs);

  const namesakes = pages.filter(({ name }) => isCalled(name, path));
  if (isFolder(path)) {
    const cards = pages.filter(({ name }) => name.startsWith(path)).map(card);
    update(index, cards.length ? cards : [notice('No pages yet. Type a name on the left to create one, or ask the copilot.')]);
  } else if (!page && namesakes.length > 1) {
    update(index, [notice(`${namesakes.length} pages have this name. Which one do you mean?`), ...namesakes.map(card)]);
  } else if (!page) {
    update(index, [notice('There is no page with this name.'), createButton(path)]);
  } else {
    update(index, page.problem ? [notice(page.problem)] : []);
  }
}

/** @param {string} text */
const notice = (text) => el('p', { class: 'notice' }, text);

/** @param {import('./api.js').PageEntry} page */
function card({ name, preview, blocks }) {
  const facts = [folderOf(name).slice(0, -1), `${blocks} ${blocks === 1 ? 'block' : 'blocks'}`].filter(Boolean).join(' · ');
  return el('a', { href: href(name), class: 'card' }, el('strong', {}, titleOf(name)), el('span', {}, preview), el('small', {}, facts));
}

async function deletePage() {
  const name = place();
  const preview = { title: `Delete the page “${name}”?`, note: 'It goes to the .trash folder, and Undo brings it back.', dangerous: true };
  if (!(await confirmChange(preview))) return;
  await request('DELETE', `page?${new URLSearchParams({ name })}`);
  go('');
}

filter.oninput = search;
byId('find', HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  if (opening) filter.value &&= `${filter.value} `;
  else if (filter.value.trim()) openWith(openBest);
};
byId('rename-page', HTMLElement).onclick = () => {
  renameForm.hidden = false;
  newName.value = pageName;
  newName.focus();
  newName.setSelectionRange(folderOf(pageName).length, pageName.length);
};
renameForm.onsubmit = (event) => {
  event.preventDefault();
  inTurn(renamePage);
};
renameForm.onreset = () => (renameForm.hidden = true);
renameForm.onkeydown = (event) => {
  if (event.key === 'Escape' && !composing(event)) renameForm.reset();
};
byId('back', HTMLElement).onclick = () => travel(-1);
byId('forward', HTMLElement).onclick = () => travel(+1);
byId('delete-page', HTMLElement).onclick = () => deletePage().catch(toast);

followAddress(() => {
  renameForm.hidden = true;
  refresh();
  inTurn(async () => focusCurrent());
});
watch(refresh, setConnected);
startCopilot(() => pages).catch(toast);
