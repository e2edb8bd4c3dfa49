/** @import { Candidate, Entity, Intent, Result, Unexplained } from "./api.js" */
import { badge, byId, make, part } from "./dom.js";
import { markWords, number, tint } from "./sentence.js";
import { meaning } from "./values.js";

/** @type {Record<string, string>} */
const reasons = {
  words: "words that the pack doesn't have for this intent",
  value: "a value that no slot takes",
  time: "a time that no slot takes",
  condition: "a condition",
  role: "a value in another role than its slot's",
  request: "a further request; the server takes only as many in a sentence as its --max-requests",
};

/**
 * @param {string} text
 * @param {Result} result
 * @param {Entity[]} found without a pack; those outside the slots are shown too
 * @param {Intent[]} intents
 */
export function showResult(text, result, found, intents) {
  const requests = [result, ...(result.rest ?? [])];
  const taken = requests.flatMap((r) => r.entities);
  const loose = found.filter((f) => !taken.some((e) => e.startIndex < f.endIndex && f.startIndex < e.endIndex));

  byId("sentence").replaceChildren(...markWords(text, requests, loose));
  byId("requests").replaceChildren(...requests.map((request, i) => {
    const [from, to] = request.metadata.span ?? [0, Infinity];
    const description = request.intentId === "unknown" ? "No intent is likely enough." : intents.find(({ id }) => id === request.intentId)?.description;
    const verdict = make("div", "verdict",
      make("h2", "intent", requests.length > 1 ? number(i) : "", request.intentId),
      make("p", "description", description ?? ""),
      make("div", "badges", ...badges(request)));
    return make("article", "request", verdict, ...details(request, loose.filter((e) => from <= e.startIndex && e.startIndex < to)));
  }));
  byId("json").textContent = JSON.stringify(result, null, 2);
}

/**
 * @param {Result} result
 * @param {Entity[]} loose
 */
function details(result, loose) {
  const { classifierType, llmModel, processingTimeMs, normalizationApplied, explanation } = result.metadata;
  const missing = result.missingSlots.filter((slot) => !result.entities.some((e) => e.slot === slot));
  const chosen = result.intentId === "unknown" ? [] : [bar(result, "chosen")];
  const normalised = normalizationApplied.length ? `normalised: ${normalizationApplied.join(", ")}` : "";
  return [
    part("Values", "values", [...[...result.entities, ...loose].map(valueRow), ...missing.map((slot) => row("tint-invalid", slot, "", "required, and not said"))]),
    part("Unexplained", "doubts", (result.unexplained ?? []).map(unexplainedRow)),
    part("Why", "", [
      // An explanation quotes a rule in backticks.
      make("p", "why", ...explanation.split("`").map((piece, i) => (i % 2 ? make("code", "", piece) : piece))),
      make("p", "how", [classifierType, llmModel, normalised, processingTimeMs && `${processingTimeMs.toFixed(2)} ms`].filter(Boolean).join(" · ")),
    ]),
    part("Candidates", "", [...chosen, ...result.alternatives.map((a) => bar(a, ""))]),
  ];
}

/** @param {Result} result */
function badges(result) {
  const complete = result.missingSlots.length === 0 && !result.entities.some((e) => e.metadata.validationError);
  /** @type {[boolean, string, string][]} */
  const obstacles = [
    [result.negated, "bad", "negated"],
    [result.metadata.disambiguationRequired, "warn", "ambiguous"],
    [!complete, "warn", "incomplete"],
    [Boolean(result.unexplained), "warn", "unexplained words"],
  ];
  const all = obstacles.filter(([applies]) => applies).map(([, tone, label]) => badge(tone, label));
  if (result.intentId !== "unknown" && all.length === 0) all.push(badge("good", "actionable"));
  if (result.requiresConfirmation) all.push(badge("warn", "needs confirmation"));
  return [...all, badge("", `access: ${result.access}`), ...result.modifiers.map((modifier) => badge("", `modifier: ${modifier}`))];
}

/**
 * @param {Candidate} candidate
 * @param {string} className
 */
function bar({ intentId, confidence, reason }, className) {
  const fill = make("span", "fill");
  fill.style.width = `${100 * confidence}%`;
  const percent = confidence < 0.01 ? "<1%" : `${Math.round(100 * confidence)}%`;
  const item = make("div", `candidate ${className}`, make("span", "name", intentId), make("span", "track", fill), make("span", "percent", percent));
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

/** @param {Unexplained} words */
const unexplainedRow = ({ text, reason }) => row("tint-invalid", reason, text, reasons[reason] ?? "");

/** @type {(colour: string, slot: string, value: string, note: string) => HTMLElement} */
const row = (colour, slot, value, note) =>
  make("div", "row", make("span", `slot ${colour}`, slot), make("span", "value", value), make("span", "note", note));
