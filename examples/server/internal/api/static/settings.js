// The locale, states and values that go with every sentence and turn.

/** @import { Catalogue, Settings } from "./api.js" */
import { byId, field } from "./dom.js";

/** @type {string[]} */
let entityNames = [];

/** @param {string} text */
const list = (text) => text.split(/[,，、]/).map((item) => item.trim()).filter(Boolean);

/**
 * Suggests what the packs have.
 * @param {Catalogue} catalogue
 */
export function suggestSettings({ intents, entities, locales }) {
  entityNames = Object.keys(entities);
  byId("locales").replaceChildren(...locales.map((locale) => new Option(locale)));
  field("states").placeholder = [...new Set(intents.flatMap((intent) => intent.states ?? []))].join(", ") || "the packs name none";
  field("values").placeholder = entityNames.length ? `${entityNames[0]}: one value, another` : "the packs have no entities";
}

/** Keeps the settings in sight while their fields are folded away. */
export function summariseSettings() {
  byId("settings-now").textContent = ["locale", "states", "values"].map((id) => field(id).value.trim()).filter(Boolean).join(" · ");
}

/**
 * Throws if a line of the values names no entity of the packs.
 * @returns {Settings}
 */
export function readSettings() {
  /** @type {Map<string, string[]>} */
  const values = new Map();
  for (const [i, line] of field("values").value.split("\n").entries()) {
    if (!line.trim()) continue;
    const [, name, members] = line.match(/^\s*(.*?)\s*[:：](.*)/) ?? [];
    if (!entityNames.includes(name)) {
      throw new Error(`Line ${i + 1} of the values must start with an entity and a colon. The packs have ${entityNames.join(", ") || "none"}.`);
    }
    values.set(name, [...(values.get(name) ?? []), ...list(members)]);
  }
  return { locale: field("locale").value.trim(), states: list(field("states").value), values: Object.fromEntries(values) };
}
