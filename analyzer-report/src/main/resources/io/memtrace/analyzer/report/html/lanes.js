// Which curves share a chart. Each space has its own, since spaces are never summed.
import { prominentSpaces } from "./summary.js";

/** @import { View } from "./view.js" */
/**
 * A sampled trace is known at its points only. Any other keeps its value until the next point.
 * @typedef {{name: string, colour: string, curve: Curve, sampled: boolean}} Trace
 */
/**
 * @typedef {object} Lane
 * @property {string} title
 * @property {Trace[]} traces
 * @property {Space} [space]
 * @property {Breakdown} [breakdown]
 * @property {number} [limit]
 * @property {UnreadPeak} [unread]
 * @property {Failure[]} [failures]
 */

/** A reading joins a space's chart unless it would press the space's curve flat. */
const TOLERATED_RATIO = 4;

/** @param {Trace[]} traces */
export function highestOf(traces) {
  return Math.max(0, ...traces.map(({ curve }) => Math.max(0, ...curve.values)));
}

/**
 * @param {View} view
 * @returns {Lane[]}
 */
export function planLanes(view) {
  const { lines, light, containerLimit, unreadPeak, breakdown } = view.process;

  /** @type {(kind: string, of: string, name: string, colour: string) => Trace[]} */
  const read = (kind, of, name, colour) =>
    lines
      .filter((line) => line.kind === kind && line.of === of)
      .map(({ curve }) => ({ name, colour, curve, sampled: kind !== "heap_committed" }));
  /** @type {Lane[]} */
  const lanes = prominentSpaces(view)
    .filter(({ figures }) => figures.live !== undefined)
    .map((space) => ({
      title: space.name,
      space,
      traces: [
        {
          name: light || space.totalsOnly ? "tracked, at checkpoints" : "tracked",
          colour: "tracked",
          curve: space.curve,
          sampled: light || space.totalsOnly,
        },
        ...read("resident", space.name, "resident part", "measured"),
      ],
    }));
  /** @type {(space: string, title: string, traces: Trace[], marks?: Partial<Lane>) => void} */
  const place = (space, title, traces, marks) => {
    const lane = lanes.find((each) => each.space?.name === space);
    if (lane && highestOf(traces) <= TOLERATED_RATIO * highestOf(lane.traces)) {
      lane.traces.push(...traces);
      Object.assign(lane, marks);
    } else if (traces.length > 0) {
      lanes.push({ title, traces, ...marks });
    }
  };
  for (const { of } of lines.filter((line) => line.kind === "device_used")) {
    place(of, `${of}, all users`, read("device_used", of, "device usage", "measured"));
  }
  const resident = read("resident", "", "resident size", "measured");
  const heap = read("heap_committed", "", "Java heap, committed", "heap");
  const marks = { limit: containerLimit, unread: unreadPeak };
  if (breakdown) {
    lanes.push({ title: "Resident size", traces: resident, breakdown, ...marks });
  } else {
    place("host", "process", [...resident, ...heap], marks);
  }
  // A failure in a space that has no lane must still be seen.
  for (const failure of lanes.length > 0 ? view.process.failures : []) {
    const lane = lanes.find((each) => each.space?.name === failure.space) ?? lanes[0];
    (lane.failures ??= []).push(failure);
  }
  return lanes;
}

/**
 * The curves on one time axis, in seconds. uPlot keeps one value for each time, so changes in the
 * same tick of the clock are moved a hair apart, or a peak among them would be lost.
 * @param {Lane} lane
 * @param {number} end
 */
export function alignLane(lane, end) {
  const tables = lane.traces.map(({ curve, sampled }) => {
    const times = [...curve.times];
    const values = [...curve.values];
    if (!sampled && values.length > 0) {
      times.push(end);
      values.push(values[values.length - 1]);
    }
    let last = -1;
    const seconds = times.map((time) => (last = Math.max(time / 1e9, last + 1e-12 + last * 1e-15)));
    return /** @type {import("uplot").AlignedData} */ ([seconds, values]);
  });
  return uPlot.join(tables);
}

/**
 * The state that a click means: the highest within reach, so that a thin spike can be hit, or else
 * the nearest.
 * @param {State[]} states
 * @param {number} time
 * @param {number} reach
 */
export function stateNear(states, time, reach) {
  const away = (/** @type {State} */ state) =>
    Math.max(0, state.time - time - reach, time - state.until - reach);
  return states.reduce((best, state, i) => {
    const nearer = away(states[best]) - away(state);
    return nearer > 0 || (nearer === 0 && state.live > states[best].live) ? i : best;
  }, 0);
}
