import { byId, element, fill } from "./dom.js";
import { count, duration, size } from "./units.js";
import { VERDICTS, verdictBadge, verdictName } from "./verdicts.js";

const TICKS = 4;
const HISTOGRAM_BARS = 24;

/**
 * The lowest round size above `bytes` that the ticks divide into round sizes.
 * @param {number} bytes
 */
function axisTop(bytes) {
  const step = 2 ** Math.ceil(Math.log2(Math.max(1, bytes) / TICKS / 4));
  return Math.ceil(bytes / TICKS / step) * step * TICKS || TICKS;
}

/**
 * The same for an age, in whole seconds, minutes or hours.
 * @param {number} nanos
 */
function axisEnd(nanos) {
  const unit = [3600e9, 60e9].find((each) => nanos > 2 * TICKS * each) ?? 1e9;
  return Math.ceil(nanos / TICKS / unit) * unit * TICKS;
}

/**
 * @param {number} part
 * @param {number} whole
 */
function share(part, whole) {
  return `${(100 * part) / whole}%`;
}

/**
 * How many processes lie at each height of the plot.
 * @param {number[]} sizes
 * @param {number} top
 */
function histogram(sizes, top) {
  const counts = new Array(HISTOGRAM_BARS).fill(0);
  for (const bytes of sizes) {
    counts[Math.min(HISTOGRAM_BARS - 1, Math.floor((bytes / top) * HISTOGRAM_BARS))]++;
  }
  const most = Math.max(...counts);
  const bars = counts.map((number) =>
    element(
      "div",
      {},
      number > 0 && element("i", { style: `width:${share(0.65 * number, most)}` }),
      number > 0 && count(number),
    ),
  );
  return element("div", { class: "histogram" }, ...bars);
}

/**
 * Plots each process by its age and its resident size. A shared leak is then a slope, and an
 * outlier lies above it.
 * @param {FleetData} data
 * @param {(process: FleetProcess) => void} choose
 */
export function showSpread({ processes, resident }, choose) {
  byId("sizes").hidden = !resident;
  if (!resident) {
    return;
  }
  const known = processes.filter((each) => each.resident.last !== undefined);
  const top = axisTop(resident.highest);
  const oldest = axisEnd(known.reduce((most, each) => Math.max(most, each.age_ns), 1));
  const plot = element("div", { class: "plot" });
  for (let tick = 0; tick <= TICKS; tick++) {
    const at = share(tick, TICKS);
    const age = tick === 0 ? "0" : duration((oldest * tick) / TICKS);
    plot.append(
      element("span", { class: "size", style: `bottom:${at}` }, size((top * tick) / TICKS)),
      element("span", { class: "age", style: `left:${at}` }, age),
    );
  }
  plot.append(element("hr", { style: `bottom:${share(resident.median, top)}` }));
  for (const process of known) {
    const bytes = process.resident.last ?? 0;
    const dot = element("i", {
      class: `verdict ${process.verdict}`,
      style: `left:${share(process.age_ns, oldest)};bottom:${share(bytes, top)}`,
      title: `${process.source}: ${size(bytes)} after ${duration(process.age_ns)}`,
    });
    dot.onclick = () => choose(process);
    plot.append(dot);
  }
  const sizes = known.map((each) => each.resident.last ?? 0);
  fill(byId("spread"), plot, histogram(sizes, top));
  fill(
    byId("legend"),
    ...VERDICTS.map((verdict) => {
      const number = processes.filter((each) => each.verdict === verdict).length;
      return number > 0 && verdictBadge(verdict, `${verdictName(verdict)}: ${count(number)}`);
    }),
  );
  fill(
    byId("spread-note"),
    `Each dot is a process at the end of its recording, and the bars count them by size. The dashed line is the median, ${size(resident.median)}. Nine in ten have at most ${size(resident.p90)}.`,
  );
}
