// Whatever changes something is a POST of JSON. If it needs a role, a dialog asks someone who has it to sign.
const dialog = document.getElementById("sign");
const PATIENCE_MS = 15000;
let onSigned = null;

export async function post(path, body, signal = AbortSignal.timeout(PATIENCE_MS)) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
  return { ...(await response.json()), status: response.status };
}

// `send` takes the name and the secret, and gives the station's answer. `role` chooses the dialog's heading.
export function askToSign(role, send, name = "") {
  const form = dialog.querySelector("form");
  form.reset();
  form.elements.name.value = name;
  dialog.dataset.role = role;
  onSigned = send;
  dialog.showModal();
  form.elements[name ? "secret" : "name"].focus();
}

export function signIn(name = "", then = () => location.reload()) {
  const send = async (signature) => {
    const answer = await post("/sign-in", signature);
    if (!answer.refused) then();
    return answer;
  };
  askToSign("operator", send, name);
}

async function attempt(form, send) {
  const output = form.querySelector("output");
  const button = form.querySelector("button");
  button.disabled = true; // a second click must not log a second repair
  try {
    const answer = await send(Object.fromEntries(new FormData(form)));
    output.value = answer.refused ? answer.notice : "";
    return answer;
  } catch {
    output.value = document.body.dataset.offline;
    return { refused: true };
  } finally {
    button.disabled = false;
  }
}

async function submitAction(form, signature = {}) {
  const answer = await attempt(form, (fields) => post(form.dataset.post, { ...fields, ...signature }));
  if (!answer.refused) {
    form.inert = true;
    location.reload();
  } else if (answer.needs && !dialog.open) askToSign(answer.needs, (signed) => submitAction(form, signed));
  return answer;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.dataset.post) {
    event.preventDefault();
    submitAction(form);
  } else if (form.parentElement === dialog) {
    event.preventDefault();
    const { name, secret } = form.elements;
    name.value = name.value.replace(/^(\][a-z]\w)?OP:/i, ""); // a badge, scanned into the dialog
    if (!secret.value) return secret.focus();
    const answer = await attempt(form, onSigned);
    secret.value = "";
    if (answer.refused) secret.focus();
    else dialog.close();
  }
});

document.addEventListener("click", async (event) => {
  const action = event.target.closest("[data-action]")?.dataset.action;
  if (action === "sign-in") signIn();
  if (action === "cancel") dialog.close();
  if (action === "sign-out") await post("/sign-out", {}).then(() => location.reload(), () => {});
});
