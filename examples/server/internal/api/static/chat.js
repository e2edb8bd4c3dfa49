/** @import { Query, Reply } from "./api.js" */
import { forget, newId, takeTurn } from "./api.js";
import { badge, button, byId, field, make, messageOf, onSubmit } from "./dom.js";
import { readSettings } from "./settings.js";
import { hidden, meaning } from "./values.js";

/** @type {Record<string, string>} */
const tones = { executed: "good", failed: "bad", needs_slot: "warn", needs_choice: "warn", needs_confirmation: "warn" };

/** Turns go one at a time, as an answer must not overtake its question. */
let queue = Promise.resolve();

export function startChat() {
  onSubmit("chat", () => {
    const text = field("message").value;
    if (!text.trim()) return;
    field("message").value = "";
    // A "yes" that is retried after another turn could confirm something else.
    for (const retry of document.querySelectorAll("#turns .retry")) retry.remove();
    const [said, reply] = [make("li", "said", text), make("li", "reply")];
    byId("turns").append(said, reply);
    send({ text, id: newId() }, said, reply);
  });
  byId("forget").addEventListener("click", () => {
    const past = [...byId("turns").children];
    queue = queue.then(forget).then(
      () => past.forEach((bubble) => bubble.remove()),
      (error) => fill(byId("turns").appendChild(make("li", "reply")), ...failure(error)),
    );
  });
}

/**
 * @param {Pick<Query, "text" | "id">} turn whose id keeps a retry from running twice
 * @param {HTMLElement} said
 * @param {HTMLElement} bubble for the reply
 */
function send(turn, said, bubble) {
  said.classList.remove("unsent");
  fill(bubble, make("span", "waiting", "Waiting…"));
  queue = queue.then(async () => {
    try {
      const reply = await takeTurn({ ...turn, ...readSettings() });
      said.textContent = withoutSecrets(turn.text, reply);
      fill(bubble, ...describe(reply));
    } catch (error) {
      said.classList.add("unsent");
      const retry = button("Retry", () => send(turn, said, bubble));
      retry.className = "retry";
      const edit = button("Edit", () => {
        field("message").value = turn.text;
        field("message").focus();
      });
      fill(bubble, ...failure(error), bubble.nextSibling ? "" : retry, edit);
    }
  });
}

/**
 * @param {HTMLElement} bubble
 * @param {...(Node | string)} content
 */
function fill(bubble, ...content) {
  bubble.replaceChildren(...content);
  byId("turns").scrollTop = byId("turns").scrollHeight;
}

/** @param {unknown} error */
const failure = (error) => [badge("bad", "error"), make("p", "", messageOf(error))];

/** @type {(reply: Reply) => Reply[]} */
const parts = (reply) => [reply, ...(reply.rest ?? [])];

/** @type {(text: string, reply: Reply) => string} */
function withoutSecrets(text, reply) {
  const secrets = parts(reply).flatMap((part) => part.result.entities).filter((entity) => entity.metadata.sensitive);
  // A replayed reply no longer says which words they were.
  if (reply.replayed && secrets.length) return hidden;
  return secrets.filter((entity) => entity.startIndex >= 0).reduce((rest, entity) => rest.replaceAll(entity.value, hidden), text);
}

/** @param {Reply} reply */
function describe(reply) {
  const content = parts(reply).map(({ status }) => badge(tones[status] ?? "", status.replaceAll("_", " ")));
  for (const { result } of parts(reply).filter((part) => part.status === "executed")) {
    const values = result.entities.map((entity) => `\n${entity.slot} = ${meaning(entity)}`);
    content.push(make("p", "call", result.intentId, ...values));
  }
  const words = reply.prompt || reply.outcome?.error?.message;
  return words ? [...content, make("p", "", words)] : content;
}
