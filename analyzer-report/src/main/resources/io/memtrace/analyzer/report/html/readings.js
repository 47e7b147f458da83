// A curve that is known only at some moments. Its line must not pass for knowledge between them.
import { colour } from "./dom.js";

/** Readings that are closer than this merge into a solid line. */
export const JOINED_PIXELS = 12;

/**
 * Draws a dot for each reading that stands apart, and a faint dotted line where nothing was read.
 * @param {CanvasRenderingContext2D} ctx
 * @param {[number, number][]} points in pixels, from left to right
 * @param {string} tint
 */
export function drawReadings(ctx, points, tint) {
  const [solid, dotted, dots] = [new Path2D(), new Path2D(), new Path2D()];
  const apart = (/** @type {number} */ i) =>
    i < 1 || i >= points.length || points[i][0] - points[i - 1][0] > JOINED_PIXELS;
  points.forEach(([x, y], i) => {
    if (i > 0) {
      const path = apart(i) ? dotted : solid;
      path.moveTo(...points[i - 1]);
      path.lineTo(x, y);
    }
    if (apart(i) || apart(i + 1)) {
      dots.moveTo(x, y);
      dots.arc(x, y, 2.75, 0, 2 * Math.PI);
    }
  });
  ctx.save();
  ctx.strokeStyle = ctx.fillStyle = colour(tint);
  ctx.lineCap = "round";
  ctx.lineWidth = 1.5;
  ctx.setLineDash([]);
  ctx.stroke(solid);
  ctx.fill(dots);
  ctx.globalAlpha = 0.6;
  ctx.setLineDash([0, 5]);
  ctx.stroke(dotted);
  ctx.restore();
}

/**
 * The place of the reading that is nearest to a time, or -1 if none is within reach.
 * @param {number[]} times
 * @param {number} time
 * @param {number} reach
 */
export function readingNear(times, time, reach) {
  const away = (/** @type {number} */ i) => (i < 0 ? reach : Math.abs(times[i] - time));
  return times.reduce((best, _, i) => (away(i) <= away(best) ? i : best), -1);
}
