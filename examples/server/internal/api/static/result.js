/** @import { Candidate, Entity, Result } from "./api.js" */
import { byId, make } from "./dom.js";
import { highlight, meaning, tint } from "./entities.js";

/**
 * @param {string} text
 * @param {Result} result
 * @param {Entity[]} found without a pack; those outside the slots are shown too
 * @param {string} description of the intent
 */
export function showResult(text, result, found, description) {
  const loose = found.filter((f) => !result.entities.some((e) => e.startIndex < f.endIndex && f.startIndex < e.endIndex));
  const entities = [...result.entities, ...loose];
  const known = result.intentId !== "unknown";
  const { classifierType, llmModel, processingTimeMs, normalizationApplied, explanation } = result.metadata;

  byId("sentence").replaceChildren(...highlight(text, entities));
  byId("intent").textContent = result.intentId;
  byId("description").textContent = known ? description : "No intent is likely enough.";
  byId("badges").replaceChildren(...badges(result));
  byId("candidates").replaceChildren(...(known ? [bar(result, "chosen")] : []), ...result.alternatives.map((a) => bar(a, "")));

  const missing = result.missingSlots.filter((slot) => !entities.some((e) => e.slot === slot));
  byId("values").replaceChildren(...entities.map(valueRow), ...missing.map((slot) => row("tint-invalid", slot, "", "required, and not said")));
  byId("values-part").hidden = entities.length + missing.length === 0;

  // An explanation quotes a rule in backticks.
  byId("why").replaceChildren(...explanation.split("`").map((part, i) => (i % 2 ? make("code", "", part) : part)));
  const normalised = normalizationApplied.length ? `normalised: ${normalizationApplied.join(", ")}` : "";
  byId("how").textContent = [classifierType, llmModel, normalised, `${processingTimeMs.toFixed(2)} ms`].filter(Boolean).join(" · ");
  byId("json").textContent = JSON.stringify(result, null, 2);
}

/** @param {Result} result */
function badges(result) {
  const complete = result.missingSlots.length === 0 && !result.entities.some((e) => e.metadata.validationError);
  const ambiguous = result.metadata.disambiguationRequired;
  /** @type {[boolean, string, string][]} */
  const all = [
    [result.intentId !== "unknown" && complete && !ambiguous && !result.negated && !result.unexplained, "good", "actionable"],
    [result.negated, "bad", "negated"],
    [ambiguous, "warn", "ambiguous"],
    [!complete, "warn", "incomplete"],
    [result.requiresConfirmation, "warn", "needs confirmation"],
    [true, "", `access: ${result.access}`],
  ];
  return [
    ...all.filter(([applies]) => applies).map(([, tone, label]) => make("li", `badge ${tone}`, label)),
    ...(result.unexplained ?? []).map(({ text }) => make("li", "badge warn", `unexplained: ${text}`)),
    ...(result.rest ?? []).map(({ intentId }) => make("li", "badge", `then: ${intentId}`)),
    ...result.modifiers.map((modifier) => make("li", "badge", `modifier: ${modifier}`)),
  ];
}

/**
 * @param {Candidate} candidate
 * @param {string} className
 */
function bar({ intentId, confidence, reason }, className) {
  const fill = make("span", "fill");
  fill.style.width = `${100 * confidence}%`;
  const percent = confidence < 0.01 ? "<1%" : `${Math.round(100 * confidence)}%`;
  const item = make("li", className, make("span", "name", intentId), make("span", "track", fill), make("span", "percent", percent));
  item.title = reason ?? "";
  return item;
}

/**
 * @param {Entity} entity
 * @param {number} index
 */
function valueRow(entity, index) {
  const { validationError, choices, contextHint } = entity.metadata;
  const notes = [entity.name ?? entity.type, entity.slot ? "" : "fills no slot", contextHint, validationError, choices?.join(", ")];
  return row(tint(entity, index), entity.slot ?? "–", meaning(entity), notes.filter(Boolean).join(" · "));
}

/** @type {(colour: string, slot: string, value: string, note: string) => HTMLElement} */
const row = (colour, slot, value, note) =>
  make("tr", "", make("th", "", make("span", `slot ${colour}`, slot)), make("td", "value", value), make("td", "note", note));
