/** @import { Entity, Result } from "./api.js" */
import { make } from "./dom.js";

const tints = 4;

/**
 * The class that gives an entity its colour, in the sentence and among the values.
 * @param {Entity} entity
 * @param {number} index
 */
export function tint(entity, index) {
  if (entity.metadata.validationError) return "tint-invalid";
  return entity.slot ? `tint-${index % tints}` : "tint-loose";
}

/**
 * The sign of a request, in the sentence and beside its intent.
 * @param {number} index
 */
export function number(index) {
  const sign = make("span", "number");
  sign.dataset.number = String(index + 1);
  return sign;
}

/**
 * Cuts a sentence into its wording, which is plain text, and its marked words.
 * @param {string} text
 * @param {Result[]} requests
 * @param {Entity[]} loose values that fill no slot
 */
export function markWords(text, requests, loose) {
  // The offsets count bytes of UTF-8, and a string's indexes count units of UTF-16.
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

  /** @typedef {{className: string, label: string}} Mark */
  /** @type {(Mark | undefined)[]} */
  const marks = Array(bytes.length);
  /** @type {(from: number, to: number, className: string, label: string) => void} */
  const mark = (from, to, className, label) => {
    if (from >= 0) marks.fill({ className, label }, from, to); // a default has -1
  };
  // Where two overlap, the later one shows.
  for (const e of loose) mark(e.startIndex, e.endIndex, tint(e, 0), e.type);
  for (const [from, to] of requests[0].metadata.asides ?? []) mark(from, to, "aside", "aside");
  for (const u of requests.flatMap((r) => r.unexplained ?? [])) mark(u.startIndex, u.endIndex, "unexplained", u.reason);
  for (const r of requests) r.entities.forEach((e, i) => mark(e.startIndex, e.endIndex, tint(e, i), e.slot ?? e.type));

  const starts = requests.length > 1 ? requests.map((r) => r.metadata.span?.[0] ?? 0) : [];
  /** @type {(Node | string)[]} */
  const parts = [];
  for (let from = 0, to = 1; from < bytes.length; from = to++) {
    while (to < bytes.length && marks[to] === marks[from] && !starts.includes(to)) to++;
    parts.push(...starts.flatMap((start, i) => (start === from ? [number(i)] : [])));
    const words = decoder.decode(bytes.subarray(from, to));
    const found = marks[from];
    const marked = found && make("mark", found.className, words);
    if (marked) marked.dataset.label = found.label;
    parts.push(marked ?? words);
  }
  return parts;
}
