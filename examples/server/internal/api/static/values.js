/** @import { Entity } from "./api.js" */
import { make } from "./dom.js";

/**
 * The class that gives an entity its colour, in the sentence and in the table.
 * @param {Entity} entity
 * @param {number} index
 */
export function tint(entity, index) {
  if (entity.metadata.validationError) return "tint-invalid";
  return entity.slot ? `tint-${index % 4}` : "tint-loose";
}

/**
 * Cuts a sentence into plain text and marked entities.
 * @param {string} text
 * @param {Entity[]} entities
 */
export function highlight(text, entities) {
  // The offsets count bytes of UTF-8, and a string's indexes count units of UTF-16.
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  /** @type {(from: number, to?: number) => string} */
  const cut = (from, to) => decoder.decode(bytes.subarray(from, to));

  /** @type {(Node | string)[]} */
  const parts = [];
  let at = 0;
  for (const [index, entity] of [...entities.entries()].sort(([, a], [, b]) => a.startIndex - b.startIndex)) {
    if (entity.startIndex < at) continue; // a default, which has -1, or an overlap
    const mark = make("mark", tint(entity, index), cut(entity.startIndex, entity.endIndex));
    mark.dataset.label = entity.slot ?? entity.type;
    parts.push(cut(at, entity.startIndex), mark);
    at = entity.endIndex;
  }
  return [...parts, cut(at)];
}

/** What is shown in place of a sensitive value. */
export const hidden = "••••";

/**
 * What an entity means, in words.
 * @param {Entity} entity
 */
export function meaning({ type, value, normalizedValue, metadata }) {
  if (metadata.sensitive) return hidden;
  if (normalizedValue === null) return value;
  if (type === "Duration") return `${normalizedValue} s`;
  if (type === "Date") {
    const { start, end, grain } = /** @type {{start: string, end: string, grain: string}} */ (normalizedValue);
    const timed = ["second", "minute", "hour"].includes(grain);
    const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: timed ? "short" : undefined });
    // The end is exclusive, which people expect of a time but not of a day.
    return format.formatRange(new Date(start), Date.parse(end) - (timed ? 0 : 1));
  }
  return typeof normalizedValue === "string" ? normalizedValue : JSON.stringify(normalizedValue);
}
