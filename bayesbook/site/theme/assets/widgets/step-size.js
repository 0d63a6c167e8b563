import { curve } from "./core/density.js";
import { beta } from "./core/maths.js";
import { plot, under } from "./core/plot.js";
import { widget } from "./core/widget.js";

const [STEPS, BINS, TARGET] = [2000, 80, beta(12, 58)];
const { cos, log, sqrt, PI } = Math;
const random = () => Math.random(); // Looked up each time, so that a test can seed it.

// The random numbers stay until the next run, so that a slider shows its own effect alone.
const jump = () => sqrt(-2 * log(1 - random())) * cos(2 * PI * random());
const start = () => ({ noise: Array.from({ length: STEPS }, () => [jump(), log(random())]) });

// n / (1 + 2 Σ ρ), summing the autocorrelations up to the first that is not positive.
function effectiveSize(draws, mean) {
  const centred = Float64Array.from(draws, (draw) => draw - mean);
  const sums = [];
  for (let lag = 0; lag < STEPS; lag++) {
    let sum = 0;
    for (let i = lag; i < STEPS; i++) sum += centred[i] * centred[i - lag];
    if (sum <= 0) break;
    sums.push(sum);
  }
  return STEPS / (2 * sums.reduce((total, sum) => total + sum / sums[0], 0) - 1);
}

export default widget({
  controls: {
    size: { value: 0.1, slider: [0.001, 10], limits: [0.0001, 1000] },
    from: { value: 0.5, slider: [0.01, 0.99, 0.01], limits: [0.001, 0.999] },
  },
  start,
  buttons: { again: (state) => Object.assign(state, start()) },
  views: { trace: plot, histogram: plot },
  draw({ size, from, noise }, { words }) {
    let [here, accepted] = [from, 0];
    const draws = noise.map(([z, logU]) => {
      const there = here + size * z;
      const moves = there > 0 && there < 1 && logU < TARGET.log(there) - TARGET.log(here);
      accepted += moves;
      return (here = moves ? there : here);
    });
    const mean = draws.reduce((sum, draw) => sum + draw) / STEPS;
    const heights = Array(BINS).fill(0);
    for (const draw of draws) heights[Math.floor(draw * BINS)] += BINS / STEPS;
    const range = [0, Math.max(from, ...draws) > 0.6 ? 1 : 0.6];
    const bars = heights.flatMap((height, i) => [[i / BINS, height], [(i + 1) / BINS, height]]);
    const marks = [
      ["fill", under(bars.filter(([at]) => at <= range[1])), words.draws],
      ["posterior", curve(TARGET, range), words.exact],
    ];
    const trace = [from, ...draws].map((at, i) => [i, at]);
    return {
      trace: { x: [0, STEPS], y: range, marks: [["thin", trace]] },
      histogram: { x: range, y: [0, Math.max(12, ...heights)], marks },
      readouts: {
        accepted: accepted / STEPS,
        // A chain is worth no more draws than it has visited points.
        effective: accepted ? Math.min(accepted + 1, Math.round(effectiveSize(draws, mean))) : 1,
        mean,
        exact_mean: TARGET.mean,
      },
    };
  },
});
