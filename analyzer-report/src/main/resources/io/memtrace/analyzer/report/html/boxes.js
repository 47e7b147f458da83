// The flame graph's tree and its layout. Flame.java weighs the other formats by the same rule.
import { Paths } from "./paths.js";
import { count } from "./units.js";
import { MOMENT } from "./view.js";

/** @import { View } from "./view.js" */
/**
 * A path with a weight above zero, the top, or a group of siblings that are too narrow to draw.
 * @typedef {object} Box
 * @property {number} index of the path; for the top and for a group, that of their parent
 * @property {string} label
 * @property {number} own
 * @property {number} total
 * @property {Box[]} children heaviest first
 * @property {Box} [parent]
 * @property {boolean} [group]
 */
/** @typedef {{box: Box, left: number, width: number, level: number, above: boolean}} Placed */

const NARROWEST_PIXELS = 5;
const GROUP_PIXELS = 110;

/** More would make the page slow. Zooming in shows the levels that this leaves out. */
const MOST_BOXES = 4000;

/**
 * Each path's share without its children, which is never below 0.
 * @param {View} view
 */
function ownShares(view) {
  const { paths, space, metric } = view;
  if (metric === MOMENT && space) {
    return paths.held(space, view.state);
  }
  const perSpace = view.metrics().find((each) => each.key === metric)?.perSpace;
  /** @type {(path: Path) => number | undefined} */
  const valueOf = (path) =>
    perSpace
      ? (path.spaces[space?.key ?? ""]?.[metric] ?? 0)
      : metric === "copied"
        ? Object.values(path.copies ?? {}).reduce((sum, copy) => sum + (copy?.bytes ?? 0), 0)
        : path[/** @type {Reading} */ (metric)];
  const own = new Float64Array(paths.list.length);
  const below = new Float64Array(paths.list.length + 1);
  for (let index = own.length - 1; index >= 0; index--) {
    // A path that was not read stands for what was read below it.
    const value = valueOf(paths.list[index]) ?? below[index + 1];
    own[index] = Math.max(0, value - below[index + 1]);
    below[paths.list[index].parent + 1] += value;
  }
  return own;
}

/**
 * The top, and each path's box by its index.
 * @param {View} view
 */
export function weigh(view) {
  const own = ownShares(view);
  /** @type {Box} */
  const top = { index: Paths.TOP, label: "all", own: 0, total: 0, children: [] };
  /** @type {Box[]} */
  const boxes = view.paths.list.map(({ label }, index) => ({
    index,
    label,
    own: own[index],
    total: own[index],
    children: [],
  }));
  /** @type {(a: Box, b: Box) => number} */
  const heaviestFirst = (a, b) => b.total - a.total || a.index - b.index;
  for (const box of boxes.toReversed()) {
    if (box.total > 0) {
      box.children.sort(heaviestFirst);
      box.parent = boxes[view.paths.list[box.index].parent] ?? top;
      box.parent.total += box.total;
      box.parent.children.push(box);
    }
  }
  top.children.sort(heaviestFirst);
  return { top, boxes };
}

/**
 * The boxes to draw, level by level, in pixels. The focus and those above it get the whole width.
 * @param {Box} focus
 * @param {number} pixels
 */
export function layOut(focus, pixels) {
  /** @type {Box[]} */
  const chain = [];
  for (let box = focus.parent; box; box = box.parent) {
    chain.unshift(box);
  }
  /** @type {Placed[]} */
  const placed = [...chain, focus].map((box, level) => ({
    box,
    left: 0,
    width: pixels,
    level,
    above: box !== focus,
  }));
  const scale = pixels / focus.total;
  let next = chain.length;
  for (; next < placed.length && placed.length < MOST_BOXES; next++) {
    const { box, level } = placed[next];
    let { left } = placed[next];
    for (const child of box.group && box !== focus ? [] : drawable(box, scale)) {
      placed.push({ box: child, left, width: child.total * scale, level: level + 1, above: false });
      left += child.total * scale;
    }
  }
  return { placed, whole: next === placed.length };
}

/**
 * The children that are wide enough, and then the others in groups, to be zoomed into.
 * @param {Box} box
 * @param {number} scale pixels per unit
 * @returns {Box[]}
 */
function drawable(box, scale) {
  const sum = (/** @type {Box[]} */ some) => some.reduce((all, each) => all + each.total, 0);
  const narrow = box.children.filter((child) => child.total * scale < NARROWEST_PIXELS);
  const shown = box.children.slice(0, box.children.length - narrow.length);
  const groups = Math.max(1, Math.floor((sum(narrow) * scale) / GROUP_PIXELS));
  const each = Math.ceil(narrow.length / groups);
  for (let first = 0; first < narrow.length; first += each) {
    const children = narrow.slice(first, first + each);
    const label = `${count(children.length)} smaller`;
    const total = sum(children);
    const group = { index: box.index, label, own: 0, total, children, parent: box, group: true };
    shown.push(children.length === 1 ? children[0] : group);
  }
  return shown.filter((child) => child.total * scale >= 1);
}
