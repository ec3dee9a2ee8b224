// Reads a trace (docs/traces.md), and says what each unit showed at any instant.

const DARK = [0, 0, 0, "steady", 0];

async function readTrace(base64) {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const text = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const [trace, ...rows] = text.trimEnd().split("\n").map((line) => JSON.parse(line));
  trace.sessions = [];
  for (const row of rows) {
    if (row.session) trace.sessions.push({ ...row.session, events: [], steps: [] });
    if (!Array.isArray(row)) continue;
    const [time, , unit, kind, detail] = row;
    trace.sessions.at(-1)[kind === "step" ? "steps" : "events"].push({ time, unit, kind, detail });
  }
  return trace;
}

function unitAt(face, session, unit, time) {
  const off = () => ({ lights: Array(face.rows * face.columns).fill(DARK), screen: [], sound: null, state: "off" });
  const releases = new Map();
  let shown = off();
  let input = null;
  for (const event of session.events) {
    if (event.time > time) break;
    if (event.unit !== unit) continue;
    const { kind, detail } = event;
    if (kind === "power") {
      shown = { ...off(), state: detail.on ? "on" : "off" };
      releases.clear();
    } else if (kind === "lights") {
      for (const number of atob(detail[1])) shown.lights[number.charCodeAt(0)] = detail[0];
    } else if (kind === "screen") shown.screen = detail[0];
    else if (kind === "sound") shown.sound = detail;
    else if (kind === "death") shown.state = `dead: ${detail[0]}`;
    else if (kind === "press") releases.set(detail.key, event.time + (detail.duration ?? Infinity));
    else if (kind === "release") releases.delete(detail.key);
    if (isInput(event)) input = event;
  }
  const down = [...releases].filter(([, release]) => release > time).map(([key]) => key);
  return { ...shown, down, input };
}

// Who is host can change from one game to the next, so a unit goes by its number first.
const unitName = (unit, role = "") => `console ${unit + 1}${role && !role.startsWith("console") ? ` (${role})` : ""}`;
const isInput = ({ kind }) => ["press", "release", "turn", "power"].includes(kind);
const seconds = (time) => `${(time / 1000).toFixed(3)} s`;
const soundInWords = ([clip, volume, text]) => (text ? `“${text}”` : `${clip}, volume ${volume}`);

// An input, a sound or a death in words; nothing for any other event.
function inWords(face, { kind, detail }) {
  if (kind === "press" || kind === "release") {
    return `${kind === "press" && detail.duration === null ? "hold" : kind} ${face.keys[detail.key][1]}`;
  }
  if (kind === "turn") return `turn dial ${detail.direction}`;
  if (kind === "power") return `power ${detail.on ? "on" : "off"}`;
  if (kind === "sound" && detail) return soundInWords(detail);
  return kind === "death" ? detail[0] : "";
}
