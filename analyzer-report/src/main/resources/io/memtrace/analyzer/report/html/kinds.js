// Resident size by kind of memory, as stacked bands.
import { colour, element } from "./dom.js";
import { JOINED_PIXELS } from "./readings.js";
import { size } from "./units.js";

/**
 * The bands are faint where nothing was read, and a reading that stands apart is a narrow column.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Breakdown} breakdown
 * @param {(nanos: number) => number} x
 * @param {(bytes: number) => number} y
 */
export function drawKinds(ctx, { times, kinds }, x, y) {
  const lefts = times.map(x);
  const joined = (/** @type {number} */ i) => lefts[i] - lefts[i - 1] <= JOINED_PIXELS;
  let below = times.map(() => 0);
  ctx.save();
  for (const { key, values } of kinds) {
    const above = below.map((bytes, i) => bytes + values[i]);
    const [solid, faint] = [new Path2D(), new Path2D()];
    lefts.forEach((left, i) => {
      if (i > 0) {
        const path = joined(i) ? solid : faint;
        path.moveTo(lefts[i - 1], y(above[i - 1]));
        path.lineTo(left, y(above[i]));
        path.lineTo(left, y(below[i]));
        path.lineTo(lefts[i - 1], y(below[i - 1]));
        path.closePath();
      }
      if (!joined(i) || !joined(i + 1)) {
        solid.rect(left - 2, y(above[i]), 4, y(below[i]) - y(above[i]));
      }
    });
    ctx.fillStyle = colour(`kind-${key}`);
    ctx.globalAlpha = 0.45;
    ctx.fill(faint);
    ctx.globalAlpha = 1;
    ctx.fill(solid);
    below = above;
  }
  ctx.restore();
}

/**
 * The key to the bands, from the top one down, with each kind's size at one reading.
 * @param {Breakdown} breakdown
 * @param {number} reading
 */
export function listKinds({ kinds }, reading) {
  return kinds.toReversed().map(({ key, name, values }) => {
    const change = values[reading] - values[0];
    return element(
      "li",
      { style: `--key:var(--kind-${key})` },
      element("span", {}, name),
      element("span", {}, size(values[reading])),
      element("span", { class: "hint" }, change > 0 && "+", change !== 0 && size(change)),
    );
  });
}
