// One lane of the timeline as a uPlot chart.
import { colour } from "./dom.js";
import { alignLane, highestOf } from "./lanes.js";
import { drawMarks } from "./marks.js";
import { CLICK_PIXELS } from "./pointer.js";
import { offset, size } from "./units.js";

/** @import { Lane } from "./lanes.js" */
/** @import { View } from "./view.js" */

const BYTE_STEPS = Array.from({ length: 63 }, (_, power) => 2 ** power);
const SECOND_STEPS = [
  ...[1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.1].flatMap((unit) =>
    [1, 2, 5].map((n) => Number((n * unit).toPrecision(1))),
  ),
  ...[1, 60].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((n) => n * unit)),
  ...[1, 2, 3, 6, 12, 24, 48, 168, 720, 8760].map((hours) => hours * 3600),
];

/**
 * @param {Lane} lane
 * @param {View} view
 * @param {HTMLElement} parent
 * @param {{height: number, last: boolean}} shape only the last lane has times under it
 * @param {import("uplot").Hooks.Arrays} hooks
 */
export function drawChart(lane, view, parent, shape, hooks) {
  const highest = Math.max(highestOf(lane.traces), lane.unread?.bytes ?? 0);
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
      drag: { x: true, y: false, setScale: false, dist: CLICK_PIXELS, click: () => {} },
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
      // marks.js draws the readings.
      ...lane.traces.map((trace) => ({
        stroke: () => colour(trace.colour),
        fill: trace.colour === "tracked" ? () => colour("tracked-area") : undefined,
        width: trace.colour === "tracked" ? 1.5 : 1.25,
        spanGaps: true,
        dash: trace.colour === "heap" ? [5, 3] : undefined,
        paths: trace.sampled ? () => null : uPlot.paths.stepped?.({ align: 1 }),
        points: { show: false },
      })),
    ],
    hooks: { ...hooks, draw: [(plot) => drawMarks(plot, lane, view)] },
  };
  return new uPlot(options, alignLane(lane, view.process.duration), parent);
}
