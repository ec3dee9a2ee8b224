// A scanner is a keyboard that types a code and then Enter or Tab. All state is the server's.
const box = document.getElementById("scan");
const view = document.getElementById("view");
const PATIENCE_MS = 10000;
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
}

async function request(path, options = {}) {
  const response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

async function refresh() {
  const html = await request("/station/view");
  if (html !== shown) view.innerHTML = shown = html;
}

function scan(text) {
  inTurn(async () => {
    const body = JSON.stringify({ text });
    await request("/station/scan", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    await refresh();
  });
}

function submit(event) {
  event.preventDefault();
  if (box.value.trim()) scan(box.value); // a scanner that sends CR and LF presses Enter twice
  box.value = "";
}

async function poll() {
  await inTurn(refresh);
  setTimeout(poll, 250);
}

box.form.addEventListener("submit", submit);
document.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && event.target === box && box.value) submit(event);
  else if (event.key.length === 1 && event.key !== " " && !event.ctrlKey && !event.metaKey) box.focus();
});
document.addEventListener("click", (event) => {
  const code = event.target.closest("[data-scan]")?.dataset.scan;
  if (code) scan(code);
  if (!getSelection().toString()) box.focus({ preventScroll: true });
});
poll();
