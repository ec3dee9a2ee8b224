import {byId, element, redraw, write} from "./dom.js";

const DEGREES_A_DETENT = 30, SCROLL_A_DETENT = 50, FOLLOWING_PX = 30;

// One console, drawn from the product's face. `send(gesture, key)` works it.
export class Console {
  constructor(face, unit, send) {
    this.face = face;
    this.unit = unit;
    this.heard = 0;
    this.root = byId("console").content.firstElementChild.cloneNode(true);
    this.part = name => this.root.querySelector(name);
    this.part(".power").onclick = () => send("power");
    this.part(".deck").hidden = !face.screen.lines && face.dial === null;
    this.part(".screen").hidden = !face.screen.lines;
    this.root.classList.toggle("talking", !face.screen.lines);
    this.part(".speech").hidden = face.screen.lines > 0;
    this.part(".dial").hidden = face.dial === null;
    this.root.style.setProperty("--lines", face.screen.lines);
    this.root.style.setProperty("--characters", face.screen.characters);
    this.keys = this.layOutKeys(face.keys.filter(key => key.number !== face.dial));
    if (face.dial !== null) this.wireDial(send);
    for (const [number, button] of this.keys) button.onclick = event => send(event.shiftKey ? "hold" : "press", number);
  }

  layOutKeys(keys) {
    const left = Math.min(...keys.map(key => key.x)), top = Math.min(...keys.map(key => key.y));
    this.root.style.setProperty("--across", Math.max(...keys.map(key => key.x + key.width)) - left);
    this.root.style.setProperty("--down", Math.max(...keys.map(key => key.y + 1)) - top);
    return new Map(keys.map(key => {
      const button = element("button", "", key.number < this.face.lights ? "key lamp" : "key");
      const label = key.label || key.name, keypad = key.name.endsWith(label) ? key.name.slice(0, -label.length) : "";
      button.append(element("span", label), element("small", keypad));
      button.dataset.key = button.title = key.name;
      for (const [name, value] of Object.entries({x: key.x - left, y: key.y - top, width: key.width})) {
        button.style.setProperty(`--${name}`, value);
      }
      this.part(".keys").append(button);
      return [key.number, button];
    }));
  }

  wireDial(send) {
    const knob = this.part(".knob");
    let angle = 0, scrolled = 0;
    const turn = direction => {
      knob.firstElementChild.style.rotate = `${angle += direction * DEGREES_A_DETENT}deg`;
      send(direction > 0 ? "clockwise" : "anticlockwise");
    };
    this.keys.set(this.face.dial, knob);
    this.part(".clockwise").onclick = () => turn(1);
    this.part(".anticlockwise").onclick = () => turn(-1);
    this.part(".dial").onkeydown = event => {
      const direction = {ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1}[event.key];
      if (!direction) return;
      event.preventDefault();
      turn(direction);
    };
    this.part(".deck").addEventListener("wheel", event => {
      event.preventDefault();
      scrolled += event.deltaY;
      if (Math.abs(scrolled) < SCROLL_A_DETENT) return;
      turn(Math.sign(scrolled));
      scrolled = 0;
    }, {passive: false});
  }

  show(state) {
    const own = state.units[this.unit], name = `console ${this.unit + 1}`;
    const blamed = state.finding?.unit === this.unit;
    write(this.part("h2"), name.startsWith(own.who) ? name : `${name} · ${own.who}`);
    write(this.part(".power"), own.powered ? "Cut power" : "Restore power");
    write(this.part(".speaker"), own.sound && !own.sound.text ? `♪ ${own.sound.clip}` : "");
    this.root.classList.toggle("off", !own.powered);
    this.root.classList.toggle("blamed", blamed);
    write(this.part(".screen"), own.screen.join("\n"));
    this.transcribe(own, state.round);
    for (const [number, button] of this.keys) {
      button.classList.toggle("held", own.held.includes(number));
      button.classList.toggle("wrong", blamed && state.finding.lights.includes(number));
      if (number < this.face.lights) redraw(button, state.looks[own.lights[number]], light);
    }
  }

  // The rig sends only the lines that are new. The list follows them unless the reader has scrolled back.
  transcribe({heard, sound}, round) {
    const list = this.part(".speech");
    if (round !== this.round || heard.to < this.heard) {
      list.replaceChildren();
      Object.assign(this, {round, heard: 0});
    }
    if (heard.from === this.heard && heard.to > this.heard) {
      const following = list.scrollHeight - list.scrollTop - list.clientHeight < FOLLOWING_PX;
      list.append(...heard.lines.map(line => element("li", line)));
      this.heard = heard.to;
      if (following) list.scrollTop = list.scrollHeight;
    }
    list.classList.toggle("speaking", Boolean(sound));
  }
}

function light(button, look) {
  button.style.setProperty("--colour", look.colour);
  button.style.setProperty("--period", `${look.period}ms`);
  Object.assign(button.dataset, {pattern: look.pattern, look: look.name, pale: look.pale});
  button.lastElementChild.textContent = look.name;
}
