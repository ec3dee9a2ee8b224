// A scanner is a keyboard that types a code and then Enter or Tab. All state is the server's.
import { askToSign, post, signIn } from "./actions.js";

const box = document.getElementById("scan");
const view = document.getElementById("view");
const lost = document.getElementById("lost");
const PATIENCE_MS = 15000;
const unanswered = new Map(); // the text of each scan that got no answer, by its id
const DOUBLE_READ_MS = 1000;
let lastAnswer = { text: "", time: 0 };
let shown = "";
let queue = Promise.resolve();

// One request at a time, so that scans keep their order and an old view never replaces a newer one.
function inTurn(work) {
  queue = queue.then(work).then(() => setOffline(false), () => setOffline(true));
  return queue;
}

function setOffline(offline) {
  document.getElementById("offline").hidden = !offline;
  view.hidden = offline;
  for (const id of desk().taken.split(" ")) unanswered.delete(id); // only its answer was lost
  lost.hidden = !unanswered.size;
  lost.querySelector("b").textContent = [...unanswered.values()].join(", ");
}

function desk() {
  return view.querySelector(".desk").dataset;
}

async function refresh() {
  const response = await fetch("/station/view", { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  if (html !== shown) view.innerHTML = shown = html;
}

function scan(text) {
  const id = Math.random().toString(36).slice(2);
  // A scan must not be taken long after it was made, when another unit may lie in the slot.
  const signal = AbortSignal.timeout(PATIENCE_MS);
  inTurn(async () => {
    const answer = await post("/station/scan", { text, id, slot: desk().next }, signal).catch(() => null);
    if (answer?.status !== 200) {
      unanswered.set(id, text);
      throw new Error("no answer");
    }
    for (const [earlier, code] of unanswered) if (code === text || !answer.refused) unanswered.delete(earlier);
    if (answer.needs === "operator") signIn(/^(?:\][a-z]\w)?OP:(.*)/i.exec(text.trim())?.[1]);
    else if (answer.needs) askToSign(answer.needs, (signature) => post("/station/scan", { text, ...signature }));
    await refresh();
  });
}

// A scanner that is held on Yes reads it again, which would answer the next question before anyone has read it.
function isDoubleRead(text) {
  const earlier = lastAnswer;
  if (!/CMD:(YES|NO)/i.test(text)) return false;
  lastAnswer = { text, time: Date.now() };
  return text === earlier.text && Math.abs(lastAnswer.time - earlier.time) < DOUBLE_READ_MS;
}

function submit(event) {
  event.preventDefault();
  // A scanner that sends CR and LF presses Enter twice.
  if (box.value.trim() && !isDoubleRead(box.value)) scan(box.value);
  box.value = "";
}

async function poll() {
  await inTurn(refresh);
  setTimeout(poll, 250);
}

box.form.addEventListener("submit", submit);
document.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && event.target === box && box.value) submit(event);
  else if (event.key?.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey) box.focus();
});
document.addEventListener("click", (event) => {
  const code = event.target.closest("[data-scan]")?.dataset.scan;
  if (code && event.detail < 2) scan(code); // a double click counts once
  if (!getSelection().toString()) box.focus({ preventScroll: true });
});
document.getElementById("sign")?.addEventListener("close", () => box.focus({ preventScroll: true }));
poll();
