import {Console} from "./console.js";
import {byId, element, redraw, write} from "./dom.js";
import {Speaker} from "./speaker.js";

const TICK_MS = 50, RETRY_MS = 1000;

const face = await (await fetch("face")).json();
const units = Array.from({length: face.units}, (_, unit) => unit);
const consoles = units.map(unit => new Console(face, unit, (gesture, key) => update("input", {unit, gesture, key})));
const speakers = units.map(() => new Speaker(face.clips));
const seconds = time => `${(time / 1000).toFixed(1)} s`;
let queue = Promise.resolve(), audible = true;

// One request at a time, so that presses arrive in the order they were made.
function post(path, body = {}) {
  const answer = queue.then(async () => {
    const response = await fetch(path, {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body)});
    if (!response.ok) throw new Error((await response.json()).detail);
    return response.json();
  });
  queue = answer.catch(() => {});
  return answer;
}

async function update(path, body) {
  let state;
  try {
    state = await post(path, {...body, known: consoles.map(each => each.heard)});
  } catch (error) {
    showVerdict("error", "! No answer from the rig", `Is rig play still running? ${error.message}`);
    return false;
  }
  show(state);
  return true;
}

function showVerdict(kind, headline, place, finding) {
  byId("verdict").className = kind;
  write(byId("headline"), headline);
  write(byId("place"), place);
  byId("evidence").hidden = !finding;
  for (const side of ["expected", "saw"]) write(byId(side), finding?.[side] ?? "");
}

function show(state) {
  const {finding, differences, trouble, checks} = state, speed = finding || trouble ? 0 : state.speed;
  const held = Object.values(checks).reduce((sum, count) => sum + count, 0);
  const latest = differences.at(-1), section = finding?.section ? ` · see “${finding.section}” in the manual` : "";
  if (trouble) showVerdict("error", "! ERROR · the rig had trouble, so there is no verdict", trouble);
  else if (finding) showVerdict("fail", `✗ FAIL · ${finding.headline}`, `${finding.place}${section} · The play has stopped here. Save it to reproduce the fault.`, finding);
  else if (latest) showVerdict("differs", `✗ FAIL · ${latest.headline}`, `${latest.place} · The manual is silent here, so the play goes on.`, latest);
  else showVerdict("sound", "✓ No fault so far", `Checks that held: ${held.toLocaleString("en")} · requirements checked: ${Object.keys(checks).length} of ${face.requirements.length}`);
  document.body.classList.toggle("stopped", Boolean(finding || trouble));
  write(byId("hint"), state.hint);
  byId("hint").hidden = !state.hint;
  byId("differences").hidden = differences.length < 2;
  redraw(byId("differences").lastElementChild, differences, list => {
    list.replaceChildren(...differences.map(each => element("li", `${each.headline} · expected ${each.expected} · saw ${each.saw}`)));
  });
  write(byId("clock"), `${seconds(state.time)} · seed ${state.seed}`);
  write(byId("link"), state.connected ? "Unplug link" : "Plug in link");
  byId("consoles").classList.toggle("unplugged", !state.connected);
  for (const button of document.querySelectorAll("[data-speed]")) button.ariaPressed = Number(button.dataset.speed) === state.speed;
  for (const unit of units) {
    consoles[unit].show(state);
    speakers[unit].follow(state.units[unit].sound, state.round, audible ? speed : 0);
  }
  redraw(byId("steps"), state.steps, (list, steps) => list.replaceChildren(...steps.map(drawStep).reverse()));
  const broken = [finding, ...differences].map(each => each?.requirement);
  redraw(byId("requirements"), [Object.keys(checks), broken], list => {
    list.replaceChildren(...face.requirements.map(each => drawRequirement(each, checks, broken)));
  });
}

function drawStep(step) {
  const item = element("li");
  item.append(element("time", seconds(step.time)), face.units > 1 && step.unit !== null ? `console ${step.unit + 1}: ` : "", step.text);
  return item;
}

function drawRequirement({id, text}, checks, broken) {
  const [mark, kind] = broken.includes(id) ? ["✗ ", "failed"] : id in checks ? ["✓ ", "checked"] : ["", ""];
  return Object.assign(element("li", mark + id, kind), {title: text});
}

async function save(event) {
  event.preventDefault();
  const saved = await post("save", {name: new FormData(event.target).get("name")}).catch(error => ({error}));
  write(byId("saved-path"), saved.error ? `Not saved: ${saved.error.message}` : `Saved as ${saved.path}`);
  write(byId("saved-command"), saved.command ?? "");
  write(byId("saved-text"), saved.text ?? "");
  byId("saved").showModal();
}

document.title = `${face.title} · rig play`;
write(byId("title"), face.title);
byId("consoles").append(...consoles.map(each => each.root));
byId("link").hidden = face.units < 2;
byId("dial-help").hidden = face.dial === null;
for (const button of document.querySelectorAll("[data-speed]")) button.onclick = () => update("tick", {speed: Number(button.dataset.speed)});
byId("skip").onclick = () => update("tick", {skip: 1000});
byId("link").onclick = () => update("input", {gesture: "link"});
byId("sound").onclick = event => event.target.ariaPressed = audible = !audible;
byId("restart").onclick = () => update("restart");
byId("save").onsubmit = save;

for (;;) {
  const answered = document.hidden || byId("saved").open || await update("tick");
  await new Promise(resume => setTimeout(resume, answered ? TICK_MS : RETRY_MS));
}
