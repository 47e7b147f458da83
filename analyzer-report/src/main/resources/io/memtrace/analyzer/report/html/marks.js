// What is drawn over a chart: gaps, readings, limits, failures, peaks and the chosen moment.
import { colour } from "./dom.js";
import { drawKinds } from "./kinds.js";
import { drawReadings } from "./readings.js";
import { size } from "./units.js";

/** @import { Lane } from "./lanes.js" */
/** @import { View } from "./view.js" */

const GAP_NAMES = { "events-missing": "events missing", "totals-only": "totals only" };

/**
 * @param {import("uplot")} plot
 * @param {Lane} lane
 * @param {View} view
 */
export function drawMarks(plot, lane, view) {
  const { ctx } = plot;
  const ratio = uPlot.pxRatio;
  const width = plot.bbox.width / ratio;
  const height = plot.bbox.height / ratio;
  const x = (/** @type {number} */ nanos) => plot.valToPos(nanos / 1e9, "x");
  const y = (/** @type {number} */ bytes) => plot.valToPos(bytes, "y");
  const inside = (/** @type {number} */ at) => at >= -1 && at <= width + 1;

  /** @type {(points: number[], tint: string, dashes: number[]) => void} */
  const line = ([x0, y0, x1, y1], tint, dashes) => {
    ctx.strokeStyle = colour(tint);
    ctx.lineWidth = 1.25;
    ctx.setLineDash(dashes);
    ctx.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
  };
  /** @type {(text: string, at: number, top: number, tint: string, leftFirst?: boolean) => void} */
  const label = (text, at, top, tint, leftFirst = false) => {
    const room = ctx.measureText(text).width + 8;
    const left = leftFirst ? at - room >= 0 : at + room > width;
    const start = Math.max(0, left ? at - room + 1 : at + 7);
    ctx.textAlign = "left";
    ctx.setLineDash([]);
    ctx.lineWidth = 3;
    ctx.strokeStyle = colour("panel");
    ctx.strokeText(text, start, top);
    ctx.fillStyle = colour(tint);
    ctx.fillText(text, start, top);
  };

  ctx.save();
  ctx.setTransform(ratio, 0, 0, ratio, plot.bbox.left, plot.bbox.top);
  ctx.font = "600 11px system-ui, sans-serif";
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  const { space, limit, unread } = lane;
  for (const gap of lane.breakdown ? [] : view.process.gaps) {
    const from = Math.max(0, x(gap.from));
    const to = Math.min(width, x(gap.to));
    if (from <= to) {
      ctx.fillStyle = colour("gap");
      ctx.fillRect(from, 0, Math.max(2, to - from), height);
      label(GAP_NAMES[gap.cause], from, height - 9, "warning");
    }
  }
  ctx.save();
  ctx.clip(new Path2D(`M-3 -9H${width + 3}V${height + 3}H-3z`));
  if (lane.breakdown) {
    drawKinds(ctx, lane.breakdown, x, y);
  }
  for (const trace of lane.traces.filter(({ sampled }) => sampled)) {
    const { times, values } = trace.curve;
    drawReadings(
      ctx,
      times.map((time, i) => [x(time), y(values[i])]),
      trace.colour,
    );
  }
  ctx.restore();
  if (unread && x(unread.to) >= 0 && x(unread.from) <= width) {
    const [from, top] = [Math.max(0, x(unread.from)), y(unread.bytes)];
    line([from, top, Math.min(width, Math.max(from + 6, x(unread.to))), top], "measured", [2, 2]);
    label(`peak ${size(unread.bytes)}, between readings`, from, top - 8, "measured");
  }
  if (limit !== undefined && y(limit) >= 0) {
    line([0, y(limit), width, y(limit)], "failed", [6, 4]);
    label(`container limit ${size(limit)}`, 0, y(limit) + 9, "failed");
  }
  if (space === view.space && space && inside(x(view.time()))) {
    line([x(view.time()), 0, x(view.time()), height], "text", []);
  }
  const failures = (lane.failures ?? []).filter(({ time }) => inside(x(time)));
  for (const { time } of failures) {
    line([x(time), 0, x(time), height], "failed", [3, 3]);
    ctx.fillStyle = colour("failed");
    ctx.fill(new Path2D(`M${x(time) - 5} -8h10l-5 8z`));
  }
  if (failures.length > 0) {
    const where = failures[0].space === space?.name ? "" : ` in ${failures[0].space}`;
    label(`allocation failed${where}`, x(failures[0].time), -5, "failed", true);
  }
  const peak = space?.figures.peak ?? space?.figures.highest;
  if (space?.peakTime !== undefined && peak !== undefined && inside(x(space.peakTime))) {
    ctx.fillStyle = colour("tracked");
    ctx.beginPath();
    ctx.arc(x(space.peakTime), y(peak), 4, 0, 2 * Math.PI);
    ctx.fill();
    const name = space.totalsOnly ? "highest" : "peak";
    label(`${name} ${size(peak)}`, x(space.peakTime), y(peak) - 8, "tracked");
  }
  ctx.restore();
}
