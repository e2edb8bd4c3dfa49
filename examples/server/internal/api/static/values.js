// What values mean, in the page's language, which is English whatever the sentence's is.

/** @import { Entity } from "./api.js" */

/** What is shown in place of a sensitive value. */
export const hidden = "••••";

const hour = 3600; // s
/** @type {[string, number][]} */
const units = [["d", 24 * hour], ["h", hour], ["min", 60]];
/** @type {Record<string, number>} */
const clockGrains = { second: 1, minute: 60, hour };

/**
 * Gives "1 h 30 min".
 * @param {number} seconds
 */
function duration(seconds) {
  const parts = [];
  let rest = Math.abs(seconds);
  for (const [unit, size] of units) {
    if (rest >= size) parts.push(`${Math.floor(rest / size)} ${unit}`);
    rest %= size;
  }
  if (rest || !parts.length) parts.push(`${Number(rest.toFixed(6))} s`);
  return (seconds < 0 ? "-" : "") + parts.join(" ");
}

/**
 * Gives "Mar 10, 2026, 3:30 PM", or a range if more than one time was meant.
 * @param {{start: string, end: string, grain: string, bound?: string, inclusive?: boolean}} value
 */
function date({ start, end, grain, bound, inclusive }) {
  const [from, to, step] = [Date.parse(start), Date.parse(end), clockGrains[grain]];
  const clock = grain === "second" ? "medium" : "short";
  const format = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: step ? clock : undefined });
  // The end is exclusive, which people expect of a time but not of a day.
  const time = step && to - from <= 1000 * step ? format.format(from) : format.formatRange(from, step ? to : to - 1);
  if (!bound) return time;
  return inclusive ? `${time} or ${bound === "before" ? "earlier" : "later"}` : `${bound} ${time}`;
}

/** @type {Record<string, (value: any) => string>} */
const formats = {
  Date: date,
  Duration: duration,
  Money: ({ amount, currency }) => `${amount} ${currency ?? ""}`.trim(),
  Measure: ({ amount, unit }) => `${amount} ${unit}`,
  Percent: (percent) => `${percent}%`,
  Recurrence: ({ rule }) => rule,
};

/** @param {Entity} entity */
export function meaning({ type, value, normalizedValue, metadata }) {
  if (metadata.sensitive) return hidden;
  if (normalizedValue === null) return value;
  if (typeof normalizedValue === "string") return normalizedValue;
  return (formats[type] ?? JSON.stringify)(normalizedValue);
}
