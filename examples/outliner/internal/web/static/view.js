// Where the user is, and has been. A place is "" for the index, "Trips/" for a
// folder and "Trips/Busan" for a page. The copilot's tools move along the same trail.

const longestTrail = 50;

/** @type {import('./api.js').View} */
export const view = { trail: [''], at: 0, block: '' };

let onMove = () => {};

export const place = () => view.trail[view.at];

/** @param {string} path */
export const isFolder = (path) => path === '' || path.endsWith('/');

/** @param {string} path */
export const href = (path) => `#/${path.split('/').map(encodeURIComponent).join('/')}`;

/** @param {import('./api.js').View} next */
export function setView(next) {
  Object.assign(view, { block: '' }, next);
  history.replaceState(null, '', href(place()));
  onMove();
}

/** @param {string} path @param {string} [block] */
function visit(path, block = '') {
  if (path === place()) return setView({ ...view, block });
  const trail = [...view.trail.slice(0, view.at + 1), path].slice(-longestTrail);
  setView({ trail, at: trail.length - 1, block });
}

/** Goes to a place at once, as a link to it would. @param {string} path @param {string} [block] */
export function go(path, block) {
  history.pushState(null, '', href(path));
  visit(path, block);
}

/** @param {number} steps back if negative */
export function travel(steps) {
  if (view.trail[view.at + steps] !== undefined) setView({ trail: view.trail, at: view.at + steps });
}

/** @param {() => void} moved */
export function followAddress(moved) {
  onMove = moved;
  const read = () => {
    const [encoded, block = ''] = location.hash.slice(2).split('?');
    try {
      return { path: decodeURIComponent(encoded), block };
    } catch {
      return { path: encoded, block };
    }
  };
  addEventListener('hashchange', () => {
    const { path, block } = read();
    visit(path, block);
  });
  const { path, block } = read();
  setView({ trail: [path], at: 0, block });
}
