// The timeline of a failure. It is built when the failure is first opened, since a run can have hundreds.

const MOST_LISTED = 2000;

// With no lights or screen to draw, what was pressed and heard is the whole story.
function story(face, session) {
  const steps = session.steps.map(({ time, unit, detail }) => ({ time, unit, text: detail }));
  const visual = face.rows || face.screen_lines;
  if (visual && steps.length) return steps;
  const told = [];
  for (const event of session.events) {
    const text = inWords(face, event);
    const last = told.at(-1);
    if (text && event.kind === "press" && last?.kind === "press" && last.unit === event.unit) {
      last.text += `,${text.slice("press".length)}`;
    } else if (text) told.push({ ...event, text });
  }
  return told;
}

function lanes(session, end) {
  const place = (element, from, to = from) => {
    Object.assign(element.style, { left: `${(100 * from) / end}%`, width: `${(100 * (to - from)) / end}%` });
    return element;
  };
  return session.who.flatMap((_, unit) => {
    const who = unitName(unit);
    const events = session.events.filter((event) => event.unit === unit);
    const presses = events.filter(isInput).slice(-MOST_LISTED).map(({ time }) => place(make("u", {}), time));
    const changes = events.filter(({ kind }) => kind === "sound" || kind === "power").slice(-MOST_LISTED);
    const sounds = changes.flatMap(({ time, kind, detail }, index) =>
      kind === "sound" && detail ? [place(make("s", { title: soundInWords(detail) }), time, changes[index + 1]?.time ?? end)] : [],
    );
    return [
      make("small", {}, `${who}: inputs`), make("div", { class: "lane" }, ...presses),
      make("small", {}, `${who}: sounds`), make("div", { class: "lane" }, ...sounds),
    ];
  });
}

function unitFigure(face, looks, who, shown) {
  const input = shown.input ? `${inWords(face, shown.input)} at ${seconds(shown.input.time)}` : "none yet";
  return make(
    "figure", {},
    make("figcaption", {}, make("b", {}, who), shown.state === "on" ? "" : ` (${shown.state})`),
    ...(face.rows || face.screen_lines ? [drawUnit(face, looks, shown, shown.down)] : []),
    make("p", { class: "sound" }, `Sound: ${shown.sound ? soundInWords(shown.sound) : "none"}`),
    make("p", { class: "input" }, `Last input: ${input}`),
  );
}

function timeline(trace, looks, session) {
  const { face, finding } = trace;
  const failedAt = finding && session === trace.sessions.at(trace.failed_session ?? -1) ? finding.time : null;
  const end = Math.max(1, session.judged_until, session.events.at(-1)?.time ?? 0, failedAt ?? 0);
  const times = session.events.map(({ time }) => time);
  const slider = make("input", { type: "range", min: 0, max: end, "aria-label": "Time" });
  const clock = make("output", {});
  const panels = make("div", {});
  const told = story(face, session).slice(-MOST_LISTED);
  const list = make("ol", { class: "steps" }, ...told.map(({ time, unit, text, kind }) => {
    const who = session.who.length > 1 && unit !== null ? `${unitName(unit)}: ` : "";
    const item = make("li", { class: kind === "sound" ? "heard" : "" }, make("time", {}, seconds(time)), who + text);
    item.onclick = () => show(time);
    return item;
  }));
  const tracks = make("div", { class: "lanes" }, ...lanes(session, end), clock, slider);

  // A trace has the roles only at the session's end and at the finding. Elsewhere, they may have been others.
  function roleAt(unit, time) {
    if (time === failedAt && unit === finding.unit) return finding.who;
    const changed = failedAt !== null && finding.unit !== null && finding.who && finding.who !== session.who[finding.unit];
    const sure = time === end || (time === failedAt && !changed);
    return sure ? session.who[unit] : `${session.who[unit]} at the end`;
  }

  function show(time) {
    slider.value = time;
    clock.value = seconds(time);
    tracks.style.setProperty("--now", `${(100 * time) / end}%`);
    const units = session.who.map((_, unit) => unitAt(face, session, unit, time));
    const figures = units.map((shown, unit) => unitFigure(face, looks, unitName(unit, roleAt(unit, time)), shown));
    panels.replaceChildren(make("div", { class: "units" }, ...figures), legend(looks, units.flatMap(({ lights }) => lights)));
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.children[told.findLastIndex((each) => each.time <= time)];
    current?.setAttribute("aria-current", "step");
    if (current) list.scrollTop = current.offsetTop - list.clientHeight * 0.7;
  }

  const button = (label, when) => Object.assign(make("button", {}, label), { onclick: () => show(when()) });
  const previous = () => times.findLast((time) => time < slider.valueAsNumber) ?? 0;
  const next = () => times.find((time) => time > slider.valueAsNumber) ?? end;
  slider.oninput = () => show(slider.valueAsNumber);
  slider.onkeydown = (event) => {
    const step = { ArrowLeft: previous, ArrowRight: next }[event.key];
    if (step) show(step());
    return !step;
  };
  const buttons = [button("← Previous change", previous), button("Next change →", next)];
  if (failedAt !== null) buttons.push(button("Go to the failure", () => failedAt));
  const visual = face.rows || face.screen_lines;
  const steps = make("div", {}, make("b", {}, visual ? "Steps" : "Transcript"), list);
  const element = make("div", { class: "timeline" }, tracks, make("p", {}, ...buttons), make("div", { class: "stage" }, panels, steps));
  return { element, start: (time) => show(failedAt ?? Math.min(time ?? end, end)) };
}

async function unfold(viewer) {
  const packed = viewer.dataset.trace;
  delete viewer.dataset.trace;
  const trace = await readTrace(packed);
  const looks = lookBook(trace);
  const heading = make("h3", {}, "Timeline ");
  const holder = make("div", {});
  const choose = (number) => {
    const { element, start } = timeline(trace, looks, trace.sessions[number]);
    holder.replaceChildren(element);
    start(trace.finding?.time); // so that paired games open at the moment where they differ
  };
  const first = trace.failed_session ?? trace.sessions.length - 1;
  if (trace.sessions.length > 1) {
    const options = trace.sessions.map((_, number) => make("option", {}, `session ${number + 1} of ${trace.sessions.length}`));
    const select = make("select", { "aria-label": "Session" }, ...options);
    select.selectedIndex = first;
    select.onchange = () => choose(select.selectedIndex);
    heading.append(select);
  }
  const drawn = trace.finding && (trace.face.rows || trace.face.screen_lines);
  viewer.replaceChildren(...(drawn ? sideBySide(trace.face, looks, trace.finding, trace.sessions[first]?.who.length ?? 1) : []), heading, holder);
  if (trace.sessions.length) choose(first);
}

for (const details of document.querySelectorAll("#rig .case")) {
  details.ontoggle = () => {
    const viewer = details.open && details.querySelector("[data-trace]");
    if (viewer) unfold(viewer).catch((error) => viewer.replaceChildren(`This trace cannot be shown: ${error}`));
  };
  details.ontoggle();
}
const openLinked = (hash) => document.getElementById(hash.slice(1))?.setAttribute("open", "");
document.getElementById("rig").addEventListener("click", ({ target }) => openLinked(target.closest("a")?.hash ?? ""));
openLinked(location.hash);
