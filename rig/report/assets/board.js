// Draws a unit. Text from a trace only ever becomes a text node or an attribute's value.

function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Each look has a letter as well as a colour. The commonest is the background, and gets a dot.
function lookBook(trace) {
  const names = new Map(trace.looks.map(([light, name]) => [String(light), name]));
  const nameOf = (light) => names.get(String(light)) ?? `rgb ${light.slice(0, 3).join(" ")} ${light[3]}`;
  const uses = new Map();
  for (const { kind, detail } of trace.sessions.flatMap((session) => session.events)) {
    if (kind === "lights") uses.set(nameOf(detail[0]), (uses.get(nameOf(detail[0])) ?? 0) + detail[1].length);
  }
  const marks = new Map([[nameOf(DARK), ""]]);
  const markOf = (name) => {
    if (!marks.has(name)) {
      const word = /^[a-z]/i.test(name) ? name[0].toUpperCase() + name.slice(1) : "?";
      const free = ["·", word[0], word.slice(0, 2)].find((mark) => ![...marks.values()].includes(mark));
      marks.set(name, free ?? String(marks.size));
    }
    return marks.get(name);
  };
  for (const [name] of [...uses].sort((a, b) => b[1] - a[1])) markOf(name);
  return { nameOf, markOf };
}

function keyCap(looks, light, attributes = {}) {
  const cap = make("span", { class: "key", ...attributes }, looks.markOf(looks.nameOf(light)));
  const [red, green, blue] = light.slice(0, 3).map((level) => 255 * (level / 255) ** (1 / 2.2)); // linear to sRGB
  cap.style.backgroundColor = `rgb(${red} ${green} ${blue})`;
  cap.style.color = 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#000" : "#fff";
  cap.classList.toggle("varies", light[3] !== "steady");
  return cap;
}

// `ringed` keys are the wrong ones in a finding, and those held down in the timeline.
function drawUnit(face, looks, { lights, screen }, ringed, otherScreen = screen) {
  const body = make("div", { class: "console" });
  if (lights.length) {
    const grid = make("div", { class: "keys" }, make("i", {}));
    grid.style.gridTemplateColumns = `repeat(${face.columns + 1}, var(--key))`;
    for (let column = 1; column <= face.columns; column++) grid.append(make("i", {}, column));
    lights.forEach((light, number) => {
      if (number % face.columns === 0) grid.append(make("i", {}, String.fromCharCode(65 + number / face.columns)));
      const cap = keyCap(looks, light, { title: `${face.keys[number]?.[1]} ${looks.nameOf(light)}` });
      cap.classList.toggle("ringed", ringed.includes(number));
      grid.append(cap);
    });
    body.append(grid);
  }
  if (face.screen_lines) {
    const others = otherScreen.map((line) => line.trim());
    const differs = (line) => line.trim() && !others.includes(line.trim());
    const lines = screen.map((line) => make(differs(line) ? "mark" : "div", {}, line || " "));
    const display = make("div", { class: "screen" }, ...lines);
    display.style.minHeight = `${face.screen_lines * 1.25}em`;
    body.append(display);
  }
  return body;
}

function legend(looks, lights) {
  const distinct = new Map(lights.map((light) => [looks.nameOf(light), light]));
  const entries = [...distinct].map(([name, light]) => {
    const pattern = light[3] === "steady" || name.includes(light[3]) ? "" : ` (${light[3]}s)`;
    return make("span", {}, keyCap(looks, light), name + pattern);
  });
  return make("p", { class: "legend" }, ...entries);
}

// Two pictures that are alike would say that nothing is wrong, so then only the one that was seen is drawn.
function sideBySide(face, looks, finding, units) {
  const alike = JSON.stringify(finding.expected_picture) === JSON.stringify(finding.seen_picture);
  const pictures = [alike ? null : finding.expected_picture, finding.seen_picture].map((each) => each && { lights: each[0], screen: each[1] });
  const differing = (pictures[0]?.lights ?? []).flatMap((light, number) => {
    const seen = pictures[1]?.lights[number];
    return seen && looks.nameOf(seen) !== looks.nameOf(light) ? [number] : [];
  });
  const ringed = finding.wrong_lights.length ? finding.wrong_lights : differing;
  const where = finding.unit === null || units < 2 ? finding.who : unitName(finding.unit, finding.who);
  const names = finding.requirement[0].startsWith("SAME-") ? ["Old", "New"] : ["Expected", "Seen"]; // of rig diff
  const figures = pictures.flatMap((picture, side) => {
    if (!picture) return [];
    const caption = make("figcaption", {}, make("b", {}, names[side]), where && ` on ${where}`);
    const unit = drawUnit(face, looks, picture, ringed, pictures[1 - side]?.screen);
    return [make("figure", { class: side ? "seen" : "expected" }, caption, unit)];
  });
  const lights = pictures.flatMap((picture) => picture?.lights ?? []);
  return figures.length ? [make("div", { class: "units" }, ...figures), legend(looks, lights)] : [];
}
