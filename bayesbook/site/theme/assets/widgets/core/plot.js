// A view with axes. Words are HTML, which wraps; only numbers go into the SVG.

import { part, power } from "./widget.js";

// An axis may be "whole", or "log" with exponents of ten for coordinates.
function ticks([low, high, kind], count, number) {
  const rough = Math.max((high - low) / count, kind ? 1 : 0);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * [1, 2, 5, 10].find((times) => times * unit >= rough * 0.999);
  const found = [];
  for (let i = Math.ceil(low / step - 1e-9); i <= high / step + 1e-9; i++) {
    const at = i * step;
    const far = kind === "log" && Math.abs(at) > 3;
    found.push([at, far ? power(at) : number(kind === "log" ? 10 ** at : at, 12)]);
  }
  return found;
}
const round = (pixels) => Math.round(pixels * 10) / 10;

/**
 * Paints { x, y, marks, unit }, and returns the map from pixels to x.
 * A mark is [classes, points, legend]; null lifts the pen.
 */
export function plot({ number }, words) {
  const [legend, canvas] = [part("legend"), part("canvas")];
  Object.assign(canvas, { role: "img", ariaLabel: words.alt });

  // The canvas is about to be painted over, so it can measure labels in their own font.
  function widest(found) {
    canvas.innerHTML = `<svg>${found.map(([, text]) => `<text>${text}</text>`)}</svg>`;
    return canvas.firstChild.getBBox().width;
  }

  function paint({ x, y, marks, unit = "" }) {
    const keys = marks.flatMap(([style, , label]) => (label ? part(`key ${style}`, label) : []));
    legend.replaceChildren(part("title", words.y + unit), part("keys", ...keys));
    const [width, floor] = [canvas.clientWidth, canvas.clientHeight - 23];
    const levels = ticks(y, Math.min(6, floor / 20), number);
    const left = Math.max(36, widest(levels) + 6);
    const span = width - left - 16;
    const room = widest(ticks(x, 7, number)) + 14;
    const X = (at) => left + (span * (at - x[0])) / (x[1] - x[0]);
    const Y = (at) => Math.max(-9, floor - ((floor - 8) * (at - y[0])) / (y[1] - y[0]));
    let svg = "";
    for (const [at, text] of levels) {
      svg += `<path class="grid" d="M${left} ${Y(at)}h${span}"/>
        <text x="${left - 6}" y="${Y(at) + 4}" text-anchor="end">${text}</text>`;
    }
    for (const [at, text] of ticks(x, Math.min(7, span / room), number)) {
      if (Math.min(X(at), width - X(at)) < widest([[at, text]]) / 2) continue;
      svg += `<path class="axis" d="M${X(at)} ${floor}v4"/>
        <text x="${X(at)}" y="${floor + 19}" text-anchor="middle">${text}</text>`;
    }
    svg += `<path class="axis" d="M${left} ${floor}h${span}"/>`;
    for (const [style, points] of marks) {
      const dots = style.includes("dots");
      const pen = (p, i) =>
        p && `${dots || !points[i - 1] ? "M" : "L"}${round(X(p[0]))} ${round(Y(p[1]))}${dots ? "h0" : ""}`;
      svg += `<path class="${style}" d="${points.map(pen).join("")}"/>`;
    }
    canvas.innerHTML = `<svg>${svg}</svg>`;
    return (pixels) => x[0] + ((pixels - left) / span) * (x[1] - x[0]);
  }
  return [part("plot", legend, canvas, part("across", words.x)), paint];
}

export const grid = ([low, high], n = 120) =>
  Array.from({ length: n + 1 }, (_, i) => low + (high - low) * (i / n));
export const under = (points) => [[points[0][0], 0], ...points, [points.at(-1)[0], 0]];
export const upright = (at, top) => [[at, 0], [at, top]];
export const level = ([low, high], at) => [[low, at], [high, at]];
