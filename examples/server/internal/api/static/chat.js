/** @import { Reply } from "./api.js" */
import { forget, takeTurn } from "./api.js";
import { byId, field, make, messageOf, onSubmit } from "./dom.js";
import { hidden, meaning } from "./entities.js";

/** @type {Record<string, string>} */
const tones = { executed: "good", failed: "bad", needs_slot: "warn", needs_choice: "warn", needs_confirmation: "warn" };

export function startChat() {
  const turns = byId("turns");
  // An answer must not overtake its question.
  let queue = Promise.resolve();

  /** @param {HTMLElement} bubble */
  const add = (bubble) => {
    turns.append(bubble);
    turns.scrollTop = turns.scrollHeight;
  };
  /** @param {unknown} error */
  const fail = (error) => add(make("li", "reply", make("span", "badge bad", "error"), make("p", "", messageOf(error))));

  onSubmit("chat", () => {
    const text = field("message").value;
    if (!text.trim()) return;
    field("message").value = "";
    queue = queue.then(async () => {
      const said = make("li", "said", text);
      add(said);
      const reply = await takeTurn(text);
      said.textContent = withoutSecrets(text, reply);
      add(replyBubble(reply));
    }).catch(fail);
  });
  byId("forget").addEventListener("click", () => {
    queue = queue.then(forget).then(() => turns.replaceChildren(), fail);
  });
}

/** @type {(reply: Reply) => Reply[]} */
const parts = (reply) => [reply, ...(reply.rest ?? [])];

/** @type {(text: string, reply: Reply) => string} */
const withoutSecrets = (text, reply) =>
  parts(reply)
    .flatMap((part) => part.result.entities)
    .filter((entity) => entity.metadata.sensitive && entity.startIndex >= 0)
    .reduce((rest, entity) => rest.replaceAll(entity.value, hidden), text);

/** @param {Reply} reply */
function replyBubble(reply) {
  const bubble = make("li", "reply", ...parts(reply).map(({ status }) => make("span", `badge ${tones[status] ?? ""}`, status.replaceAll("_", " "))));
  for (const { result } of parts(reply).filter((part) => part.status === "executed")) {
    const values = result.entities.map((entity) => `\n${entity.slot} = ${meaning(entity)}`);
    bubble.append(make("p", "call", result.intentId, ...values));
  }
  const words = reply.prompt || reply.outcome?.error?.message;
  if (words) bubble.append(make("p", "", words));
  return bubble;
}
