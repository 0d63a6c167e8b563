import { curve, normal, top } from "./core/density.js";
import { plot, upright } from "./core/plot.js";
import { power, widget } from "./core/widget.js";

const count = (value) => ({ value, slider: [0, 60, 1], limits: [0, 1000], whole: true });

// A drag moves the nearest of the controls named in `drag`, on the scale that it began with.
function draggable(ui, words) {
  const [node, paint] = plot(ui, words);
  const canvas = node.querySelector(".canvas");
  let scale, names, move;
  function grab(down, at) {
    const gap = (name) => Math.abs(ui.state[name] - at(down.offsetX));
    const { set, slider: [, , step], limits } = ui.controls[names.sort((a, b) => gap(a) - gap(b))[0]];
    const inside = (value) => Math.min(Math.max(value, limits[0]), limits[1]);
    return (event) => ui.redraw(set(inside(Math.round(at(event.offsetX) / step) * step)));
  }
  canvas.classList.add("drag");
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    move = event.button ? null : grab(event, scale);
  };
  canvas.onpointermove = canvas.onpointerup = (event) => move?.(event);
  canvas.onlostpointercapture = () => (move = null);
  return [node, (picture) => ([scale, names] = [paint(picture), picture.drag])];
}

export default widget({
  controls: {
    mu: { value: 22, slider: [0, 60, 0.5], limits: [0, 1000] },
    first: count(33),
    second: count(26),
    sd: { value: 6, slider: [1, 15, 0.5], limits: [0.1, 1000] },
  },
  views: { density: draggable, profile: draggable },
  draw({ mu, first, second, sd }, { words, number }) {
    const model = normal(mu, sd);
    const logLikelihood = (mean) => normal(mean, sd).log(first) + normal(mean, sd).log(second);
    const best = (first + second) / 2;
    const furthest = Math.max(mu, first, second);
    const x = [0, furthest > 60 ? furthest * 1.2 : 60];
    const heights = [first, second].map((at) => [at, Math.exp(model.log(at))]);

    // The axis reaches what two equal counts would give, until the peak sinks to a third of it.
    const ceiling = Math.min(2 * model.log(mu), logLikelihood(best) + Math.log(3));
    const k = ceiling < -8 ? Math.floor(ceiling / Math.LN10) : 0;
    const scaled = (log) => Math.exp(log - k * Math.LN10);
    const profile = curve({ mean: best, sd }, x, (mean) => scaled(logLikelihood(mean)));
    const here = [mu, scaled(logLikelihood(mu))];
    return {
      density: {
        x,
        y: [0, top(model, x)],
        drag: ["first", "second", "mu"],
        marks: [
          ["thin", upright(mu, Math.exp(model.log(mu))), "μ"],
          ["", curve(model, x)],
          ["other", heights.flatMap((point) => [...upright(...point), null])],
          ["other dots", heights, words.counts],
        ],
      },
      profile: {
        x,
        y: [0, scaled(ceiling) * 1.05],
        unit: k ? ` (×${power(k)})` : "",
        drag: ["mu"],
        marks: [["thin", upright(...here)], ["likelihood", profile], ["likelihood dots", [here]]],
      },
      readouts: {
        at_first: { log: model.log(first) },
        at_second: { log: model.log(second) },
        product: { log: logLikelihood(mu) },
        best: number(best, 5),
      },
    };
  },
});
