/** @import { Catalogue, Intent } from "./api.js" */
import { badge, button, byId, field, make, part } from "./dom.js";

const mostValues = 12;

/** Searching ignores case and accents. @param {string} text */
const fold = (text) => text.normalize("NFKD").replace(/\p{Diacritic}/gu, "").toLowerCase();

/** The intents that are open, which stay so when the packs change. @type {Set<string>} */
const opened = new Set();

/**
 * Lists the intents that have every word of the search.
 * @param {Catalogue} catalogue
 * @param {(example: string) => void} pick
 */
export function showCatalogue({ intents, entities }, pick) {
  const words = fold(field("search").value).split(/\s+/).filter(Boolean);
  /** @param {string} text */
  const fits = (text) => words.every((word) => fold(text).includes(word));
  const values = new Map(Object.entries(entities));
  const found = intents.filter(({ id, description, states = [], slots = [], patterns = [], examples = [] }) => {
    const ofSlots = slots.flatMap(({ name, type }) => [name, type, values.get(type)?.join(" ")]);
    return fits([id, description, ...states, ...ofSlots, ...patterns.map((p) => p.value), ...examples].join(" "));
  });

  byId("found").textContent = words.length ? `${found.length} of ${intents.length}` : "";
  byId("intents").replaceChildren(...found.map((intent) => {
    const sample = intent.examples?.find(fits) ?? intent.examples?.[0];
    const summary = make("summary", "", make("span", "id", intent.id), " ", make("span", "description", intent.description ?? ""), " ");
    if (sample) summary.append(make("span", "sample", `“${sample}”`));
    const item = /** @type {HTMLDetailsElement} */ (make("details", "", summary));
    item.open = opened.has(intent.id);
    // A large pack has thousands of examples, so only an open intent gets its own.
    item.addEventListener("toggle", () => {
      opened[item.open ? "add" : "delete"](intent.id);
      if (item.childElementCount === 1) item.append(...describe(intent, values, pick));
    });
    return item;
  }));
}

/**
 * @param {Intent} intent
 * @param {Map<string, string[]>} values by entity
 * @param {(example: string) => void} pick
 */
function describe({ confirmationRequired, states = [], slots = [], patterns = [], examples = [] }, values, pick) {
  const needs = states.length ? [badge("", `state: ${states.join(" or ")}`)] : [];
  if (confirmationRequired) needs.push(badge("warn", "confirmation"));
  return [
    part("Needs", "row", needs),
    part("Slots", "slots", slots.map(({ name, type, required }) => {
      const note = [type, required && "required", abridge(values.get(type) ?? [])].filter(Boolean).join(" · ");
      return make("div", "row", make("span", "slot tint-0", name), make("span", "note", note));
    })),
    part("Patterns", "", patterns.map(({ type, value }) => make("div", "row", make("code", "", value), make("span", "note", type === "template" ? "" : type)))),
    part("Examples", "examples", examples.map((example) => button(example, () => pick(example)))),
  ];
}

/** @param {string[]} values */
const abridge = (values) => values.slice(0, mostValues).join(", ") + (values.length > mostValues ? ` and ${values.length - mostValues} more` : "");
