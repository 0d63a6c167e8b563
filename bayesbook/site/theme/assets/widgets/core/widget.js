// What every widget has: controls, buttons, readouts and a reset.

import { readNumber } from "../../numbers.js";
import { element } from "../../page.js";

const load = (path) =>
  new Promise((onload) => {
    const href = new URL(path, import.meta.url);
    document.head.append(element("link", { rel: "stylesheet", href, onload }));
  });
const styled = load("widget.css");

export const part = (className, ...children) => element("div", { className }, ...children);
export const power = (k) => "10" + `${k}`.replace(/./g, (i) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[i] ?? "⁻");

// A number too small for a float comes as { log }. Zeros stay where a value is rounded.
function format(value, digits) {
  const log = value.log ?? Math.log(Math.abs(value));
  if (log === -Infinity) return "0";
  const k = Math.floor(log / Math.LN10 + 1e-9);
  const far = k < -4 || k > 8;
  const size = Math.exp(log - far * k * Math.LN10);
  const text = size.toFixed(Math.max(digits - 1 - !far * k, 1));
  const exact = !value.log && Math.abs(text / size - 1) < 1e-13;
  return (value < 0 ? "−" : "") + (exact ? +text : text) + (far ? "×" + power(k) : "");
}

// A slider with no step is logarithmic. The box takes anything within `limits`.
function control({ words, state, language, number, say, redraw }, name, spec) {
  const { slider: [min, max, step], limits: [low, high] = [min, max], whole } = spec;
  const place = (value) => (step ? value : Math.log10(Math.max(value, min)));
  const id = `${words.id}-${name}`;
  const slider = element("input", { type: "range", ariaLabel: words[name] });
  Object.assign(slider, { min: place(min), max: place(max), step: step ?? 0.05 });
  const box = element("input", { id, name, inputMode: low < 0 ? "text" : "decimal" });
  box.autocomplete = "off";
  const hint = element("output", { id: `${id}-hint` });
  box.setAttribute("aria-describedby", hint.id);
  function set(value, typed) {
    state[name] = value;
    slider.value = place(value);
    slider.ariaValueText = number(value, 12);
    box.value = typed ?? slider.ariaValueText;
    box.ariaInvalid = false;
    hint.value = "";
  }
  slider.oninput = () => redraw(set(+(step ? slider.value : (10 ** slider.value).toPrecision(2))));
  box.oninput = () => {
    const value = readNumber(box.value, language);
    const good = value >= low && value <= high && !(whole && value % 1);
    if (good) return redraw(set(value, box.value));
    box.ariaInvalid = true;
    hint.value = say(whole ? words.need_whole : words.need_number, [low, high]);
  };
  const label = element("label", { htmlFor: id }, words[name]);
  return { ...spec, set, row: part("control", label, slider, box, hint) };
}

/**
 * `start` makes any state beyond the controls', and `buttons` change it. A view returns its
 * element and its painter. `draw` gives each view's picture, the `readouts` and perhaps a `note`.
 */
export const widget = (spec) => async (section) => {
  const { controls, start, buttons, views, draw, sheet } = spec;
  await Promise.all([styled, sheet && load(`../${sheet}`)]);
  const words = { ...JSON.parse(section.dataset.words), id: section.id };
  const language = section.closest("[lang]").lang;
  const number = (value, digits = 4) =>
    Number.isNaN(value.log ?? value)
      ? words.undefined
      : format(value, digits).replace(".", language === "ru" ? "," : ".");
  const say = (text, values, digits = 12) =>
    values.reduce((text, value) => text.replace("{}", number(value, digits)), text);
  const ui = { words, language, number, say, redraw, state: {}, controls: {} };
  for (const name in controls) ui.controls[name] = control(ui, name, controls[name]);
  const fields = Object.values(ui.controls);
  const panels = Object.entries(views).map(([name, view]) => [name, ...view(ui, words[name])]);
  const list = element("dl", { ariaLive: "polite" });
  const note = element("output");
  const cells = {};

  function redraw() {
    // A hidden widget, as in print, has no room for ticks. It is drawn when it gets some.
    if (!stage.clientWidth) return;
    const drawn = draw(ui.state, ui);
    for (const [name, , paint] of panels) paint(drawn[name]);
    for (const [name, value] of Object.entries(drawn.readouts)) {
      if (!cells[name]) {
        cells[name] = element("dd");
        cells[name].dataset.name = name;
        list.append(element("div", {}, element("dt", {}, words[name]), cells[name]));
      }
      cells[name].textContent = typeof value === "string" ? value : number(value);
    }
    note.value = drawn.note || "";
  }
  // At each new width, the plots give up the height that wrapped words take.
  function fit() {
    for (let cut = 0; cut <= 60; cut += 2) {
      stage.style.setProperty("--cut", `${cut}px`);
      if (stage.clientHeight <= parseFloat(getComputedStyle(stage).minHeight)) break;
    }
    redraw();
  }
  function reset() {
    for (const { set, value } of fields) set(value);
    Object.assign(ui.state, start?.());
  }
  const actions = Object.entries({ ...buttons, reset }).map(([name, act]) =>
    element("button", { name, onclick: () => redraw(act(ui.state)) }, words[name]),
  );
  const stage = section.querySelector(".stage");
  const rows = part("controls", ...fields.map(({ row }) => row));
  const pictures = part("views", ...panels.map(([, node]) => node));
  const bar = part("buttons", ...actions);
  stage.append(pictures, list, rows, bar, note);
  redraw(reset());
  fit();
  // Not the stage, which a hint or a note resizes too.
  new ResizeObserver(fit).observe(bar);
};
