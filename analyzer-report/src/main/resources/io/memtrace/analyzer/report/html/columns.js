// The tree table's columns. docs/figures.md defines the figures.
import { count, counted, duration, size } from "./units.js";

/** @import { View } from "./view.js" */
/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} meaning
 * @property {(path: Path) => number} value 0 for an empty cell
 * @property {(path: Path) => string} text
 * @property {(path: Path) => string} [exact]
 * @property {boolean} [perSpace]
 */

const FIGURE_COLUMNS = [
  ["at_peak", "At peak", "What it held when the process first reached its peak"],
  ["peak", "Peak", "The most that it held at once"],
  ["at_highest", "At highest", "What it held at the checkpoint where the process held most"],
  ["highest", "Highest", "The most that it held at any checkpoint"],
  ["block_peak", "Call peak", "The highest peak of a single call"],
  ["initial", "Initial", "What it held at the start"],
  ["live", "Still held", "What it held at the end"],
  ["allocated", "Allocated", "Bytes requested inside it"],
  ["allocations", "Allocations", "Requests made inside it"],
  ["freed", "Freed", "Bytes freed inside it, whoever had allocated them"],
];

const COPY_COLUMNS = [
  ["host_to_device", "Host → device"],
  ["device_to_host", "Device → host"],
  ["device_to_device", "Device → device"],
  ["host_to_host", "Host → host"],
  ["unknown", "Other copies"],
];

/** @type {[Reading, string, string][]} */
const CHANGE_COLUMNS = [
  [
    "cpu_delta",
    "Peak RSS rise",
    "How far the process's peak resident size rose. The call that lifts it need not keep memory",
  ],
  ["gpu_delta", "GPU change", "The change of the device's usage"],
  ["heap_allocated", "Heap", "Java heap bytes that its own thread allocated"],
];

/** @type {[Reading, string, string][]} */
const LEVEL_COLUMNS = [
  ["cpu_hwm", "Peak RSS", "The process's peak resident size at its end"],
  ["gpu_usage", "GPU usage", "The device's highest usage at its end"],
];

/**
 * @param {string} name
 * @param {string} meaning
 * @param {(path: Path) => number | undefined} read
 * @param {(value: number) => string} format
 * @returns {Column}
 */
function column(name, meaning, read, format) {
  const value = (/** @type {Path} */ path) => read(path) ?? 0;
  return {
    name,
    meaning,
    value,
    text: (path) => format(value(path)),
    exact: format === size ? (path) => counted(value(path), "byte") : undefined,
  };
}

/**
 * Those that have any data.
 * @param {View} view
 * @returns {Column[]}
 */
export function columnsOf(view) {
  const space = view.space?.key ?? "";
  const figures = FIGURE_COLUMNS.map(([key, name, meaning]) => {
    const format = key === "allocations" ? count : size;
    const plain = column(name, meaning, (path) => path.spaces[space]?.[key], format);
    const text = (/** @type {Path} */ path) =>
      (path.spaces[space]?.estimated ? "~" : "") + plain.text(path);
    return { ...plain, text, perSpace: true };
  });
  const copies = COPY_COLUMNS.map(([key, name]) => ({
    ...column(name, "Bytes copied, and in how many calls", (p) => p.copies?.[key]?.bytes, size),
    text: (/** @type {Path} */ { copies }) =>
      `${size(copies?.[key]?.bytes ?? 0)} in ${count(copies?.[key]?.calls ?? 0)}`,
  }));
  const onlyTotals = view.process.spaces.every((each) => each.totalsOnly);
  const readings = [...CHANGE_COLUMNS, ...(onlyTotals ? LEVEL_COLUMNS : [])].map(
    ([key, name, meaning]) => ({
      ...column(name, meaning, (path) => path[key], size),
      text: (/** @type {Path} */ path) =>
        `${path[`${key}_partial`] ? "~" : ""}${size(path[key] ?? 0)}`,
    }),
  );
  return [
    ...figures,
    ...copies,
    ...readings,
    column("Calls", "Blocks that began", (path) => path.calls, count),
    column("Time", "The time of all its blocks", (path) => path.duration, duration),
  ].filter((each) => view.paths.list.some((path) => each.value(path) !== 0));
}
