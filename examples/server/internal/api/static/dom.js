// Text reaches the page only as text nodes, so nothing that is typed or answered is ever parsed as HTML.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  const element = make("button", "", label);
  element.addEventListener("click", action);
  return element;
}

/** @type {(tone: string, label: string) => HTMLElement} */
export const badge = (tone, label) => make("span", `badge ${tone}`, label);

/**
 * A labelled row of a card, or nothing if it has no content.
 * @param {string} title
 * @param {string} className of the content
 * @param {(Node | string)[]} content
 */
export const part = (title, className, content) =>
  content.length ? make("div", "part", make("h3", "", title), make("div", className, ...content)) : "";

/**
 * Shows a message in an element, or hides the element if there is none.
 * @param {string} id
 * @param {string} message
 */
export function tell(id, message) {
  // Writing it again would drop a selection, and have a screen reader repeat it.
  if (byId(id).textContent !== message) byId(id).textContent = message;
  byId(id).hidden = !message;
}

/**
 * @param {string} id of a form
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
