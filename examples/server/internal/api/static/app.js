/** @import { Catalogue } from "./api.js" */
import { Unauthorized, catalogue, classify, extract, packs, setToken } from "./api.js";
import { showCatalogue } from "./catalogue.js";
import { startChat } from "./chat.js";
import { byId, field, messageOf, onSubmit, tell } from "./dom.js";
import { showResult } from "./result.js";
import { readSettings, suggestSettings, summariseSettings } from "./settings.js";

const typingPause = 200; // ms
const followPause = 500; // ms

/** @type {Catalogue} */
let known = { intents: [], entities: {}, locales: [] };
/** When the server loaded the packs that the page shows, or "" if that is in doubt. */
let loadedAt = "";
let token = "";
/** The token that the server refused, which isn't tried again. @type {string | undefined} */
let refused;
let pending = new AbortController();
let timer = 0;

/** The server takes a while to see an edit, so asking only when the user comes back would miss it. */
async function follow() {
  if (!document.hidden && token !== refused) await checkPacks();
  setTimeout(follow, followPause);
}

async function checkPacks() {
  const tried = token;
  try {
    const answer = await packs();
    if (answer.loadedAt !== loadedAt) {
      known = await catalogue();
      loadedAt = answer.loadedAt;
      const count = known.intents.length;
      byId("packs").textContent = `${answer.packs.map((pack) => pack.id).join(", ")} · ${count} ${count === 1 ? "intent" : "intents"}`;
      suggestSettings(known);
      showCatalogue(known, pick);
      update();
    }
    byId("unlock").hidden = true;
    tell("stale", answer.reloadError ? `The last edit of the packs was refused, so the old ones answer.\n${answer.reloadError}` : "");
  } catch (error) {
    loadedAt = "";
    const locked = error instanceof Unauthorized;
    if (locked) {
      refused = tried;
      byId("unlock").hidden = false;
    }
    tell("stale", locked && !tried ? "" : messageOf(error));
  }
}

/** @param {string} example */
function pick(example) {
  field("text").value = example;
  field("text").focus();
  update();
}

/** @param {boolean} waiting */
function showWaiting(waiting) {
  byId("waiting").hidden = !waiting;
  byId("result").ariaBusy = String(waiting);
}

async function update() {
  clearTimeout(timer);
  pending.abort();
  const { signal } = (pending = new AbortController());
  const text = field("text").value;
  const blank = !text.trim();
  let failure = "";
  try {
    const query = { text, ...readSettings() };
    if (!blank) {
      showWaiting(true);
      const [result, { entities }] = await Promise.all([classify(query, signal), extract(query, signal)]);
      if (!signal.aborted) showResult(text, result, entities, known.intents);
    }
  } catch (error) {
    failure = messageOf(error);
  }
  if (signal.aborted) return;
  showWaiting(false);
  tell("error", failure === byId("stale").textContent ? "" : failure);
  byId("result").hidden = blank || failure !== "";
  byId("empty").hidden = !blank;
}

function updateSoon() {
  clearTimeout(timer);
  timer = setTimeout(update, typingPause);
}

field("text").addEventListener("input", updateSoon);
byId("settings").addEventListener("input", () => {
  summariseSettings();
  updateSoon();
});
field("search").addEventListener("input", () => showCatalogue(known, pick));
onSubmit("ask", update);
onSubmit("unlock", () => {
  token = field("token").value.trim();
  refused = undefined;
  setToken(token);
});
startChat();
follow();
