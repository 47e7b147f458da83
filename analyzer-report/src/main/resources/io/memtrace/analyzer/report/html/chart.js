// One lane of the timeline as a uPlot chart.
import { colour } from "./dom.js";
import { alignLane, highestOf } from "./lanes.js";
import { drawMarks } from "./marks.js";
import { offset, size } from "./units.js";

/** @import { Lane } from "./lanes.js" */
/** @import { View } from "./view.js" */

/** A press that moves fewer pixels than this is a click, and not a drag. */
export const CLICK_PIXELS = 5;

const BYTE_STEPS = Array.from({ length: 63 }, (_, power) => 2 ** power);
const SECOND_STEPS = [
  ...[1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1].flatMap((unit) =>
    [1, 2, 5].map((n) => Number((n * unit).toPrecision(1))),
  ),
  ...[1, 60].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((n) => n * unit)),
  ...[1, 2, 3, 6, 12, 24, 48, 168, 720, 8760].map((hours) => hours * 3600),
];

/** Readings are few and far between, so each gets a dot until they crowd. */
const MOST_DOTS = 80;

/**
 * @param {Lane} lane
 * @param {View} view
 * @param {HTMLElement} parent
 * @param {{height: number, last: boolean}} shape only the last lane has times under it
 * @param {import("uplot").Hooks.Arrays} hooks
 */
export function drawChart(lane, view, parent, shape, hooks) {
  const highest = highestOf(lane.traces);
  const limitFits = lane.limit !== undefined && lane.limit <= 2 * highest;
  const top = Math.max(1, highest, limitFits ? (lane.limit ?? 0) : 0);
  const axis = {
    stroke: () => colour("faint"),
    font: "11px system-ui, sans-serif",
    grid: { stroke: () => colour("grid"), width: 1 },
    ticks: { show: false },
  };
  /** @type {import("uplot").Options} */
  const options = {
    width: parent.clientWidth,
    height: shape.height + (shape.last ? 22 : 0),
    padding: [12, 20, shape.last ? 0 : 6, 0],
    legend: { show: false },
    cursor: {
      y: false,
      points: { show: false },
      drag: { x: true, y: false, setScale: false, dist: CLICK_PIXELS },
      bind: { dblclick: () => null },
    },
    scales: { x: { time: false }, y: { range: [0, top * 1.16] } },
    axes: [
      {
        ...axis,
        size: shape.last ? 26 : 0,
        gap: 9,
        space: 90,
        incrs: SECOND_STEPS,
        values: (_plot, ticks, _axis, _space, step) => {
          const decimals = Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));
          return ticks.map((tick) => (shape.last ? offset(tick * 1e9, decimals) : ""));
        },
      },
      {
        ...axis,
        size: 62,
        space: 24,
        incrs: BYTE_STEPS,
        values: (_plot, ticks) => ticks.map((tick) => size(tick).replace(/\.0+ /, " ")),
      },
    ],
    series: [
      {},
      ...lane.traces.map((trace) => {
        const tracked = trace.colour === "tracked";
        const sampled = tracked ? view.process.light || lane.space?.totalsOnly : !trace.stepped;
        return {
          stroke: () => colour(trace.colour),
          fill: tracked ? () => colour("tracked-area") : undefined,
          width: tracked ? 1.5 : 1.25,
          spanGaps: true,
          dash: trace.colour === "heap" ? [5, 3] : undefined,
          paths: trace.stepped ? uPlot.paths.stepped?.({ align: 1 }) : undefined,
          points: {
            show: sampled && trace.curve.times.length <= MOST_DOTS,
            size: 5,
            fill: () => colour(trace.colour),
          },
        };
      }),
    ],
    hooks: { ...hooks, draw: [(plot) => drawMarks(plot, lane, view)] },
  };
  return new uPlot(options, alignLane(lane, view.process.duration), parent);
}
