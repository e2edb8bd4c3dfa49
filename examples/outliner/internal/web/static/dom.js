// Small helpers over the DOM. Text always goes in as text, except through showRendered.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`#${id} is missing`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} name a symbol of index.html */
export function icon(name) {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.appendChild(document.createElementNS(svg.namespaceURI, 'use')).setAttribute('href', `#i-${name}`);
  return svg;
}

/**
 * The only place where HTML enters the page.
 * @param {HTMLElement} element
 * @param {string} html as the server rendered and sanitised it
 */
export function showRendered(element, html) {
  element.innerHTML = html;
}

/**
 * Whether a key belongs to an input method, such as the Enter that completes a
 * Korean syllable. Safari ends the composition first, and leaves only the key code.
 * @param {KeyboardEvent} event
 */
export function composing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** @param {HTMLTextAreaElement} textarea */
export function fitHeight(textarea) {
  textarea.style.height = 'auto';
  textarea.style.height = `${textarea.scrollHeight}px`;
}

/** Returns a sentence, without the kind of error that the server's messages start with. @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/(^|: )(not found|name taken|conflict|not allowed|invalid): /, '$1').replace(/^./, (first) => first.toUpperCase());
}

let toastTimer = 0;

/** @param {unknown} error */
export function toast(error) {
  const box = byId('toast', HTMLElement);
  box.textContent = messageOf(error);
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 8000);
}

/** Preferences, in this browser. Where storage is switched off they last until the tab closes. */
export const saved = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(`outliner.v1.${key}`) ?? '';
    } catch {
      return '';
    }
  },
  /** @param {string} key @param {string} value */
  set(key, value) {
    try {
      localStorage.setItem(`outliner.v1.${key}`, value);
    } catch {
      // The choice still holds in the page.
    }
  },
};
