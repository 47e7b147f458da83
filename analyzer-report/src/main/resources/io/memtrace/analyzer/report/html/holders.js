// Who held the chosen space at the chosen moment.
import { byId, element, fill, tail } from "./dom.js";
import { clock, count, counted, duration, offset, percent, size } from "./units.js";

/** @import { View } from "./view.js" */

const HOLDERS_LISTED = 8;

/** @param {View} view */
export function showHolders(view) {
  byId("earlier").onclick = () => view.goTo(view.state - 1);
  byId("later").onclick = () => view.goTo(view.state + 1);
  byId("to-peak").onclick = () => view.goToPeak();

  byId("moment").hidden = view.space === undefined;
  view.follow(["space", "moment"], () => view.space && drawHolders(view, view.space));
}

/**
 * @param {View} view
 * @param {Space} space
 */
function drawHolders(view, space) {
  const { process, paths } = view;
  const state = space.states[view.state];
  fill(byId("moment-title"), `Who held ${space.name}`);
  fill(byId("to-peak"), view.byCheckpoints() ? "Highest" : "Peak");
  drawLibraries(space);
  if (!state) {
    fill(byId("holders"), element("p", { class: "hint" }, "Nothing was held there."));
    return;
  }
  const time = view.time();
  if (view.state === 0 && !space.knowsStart) {
    const unknown = "Nothing is known of this moment: it lies before the first checkpoint.";
    fill(byId("holders"), element("p", { class: "hint" }, unknown));
    return;
  }
  const all = paths.holders(space, view.state);
  const listed = all
    .slice(0, HOLDERS_LISTED)
    .map(({ index, live }) => ({ path: paths.name(index), live }));
  const isPeak = state.live === space.figures.peak && view.state === view.highestState();
  const doubtful = process.gaps.some((gap) => gap.from <= time && time < gap.to);
  const lasted = process.exact && !space.totalsOnly && !view.failure && state.until > time;
  fill(
    byId("holders"),
    element(
      "p",
      { class: "total" },
      element("b", { title: counted(state.live, "byte") }, size(state.live)),
      ` at ${offset(time, 6)} `,
      isPeak && element("span", { class: "badge peak" }, "peak"),
      view.failure &&
        element("span", { class: "badge failed" }, `${size(view.failure.bytes)} failed`),
      doubtful && element("span", { class: "badge inexact" }, "in a gap: may be wrong"),
    ),
    element(
      "p",
      { class: "hint" },
      element("time", {}, clock(process, time)),
      view.byCheckpoints() && ", as of the last checkpoint by then",
      lasted && `, and for the next ${duration(state.until - time)}`,
    ),
    holderList(listed, state.live, `${count(all.length - listed.length)} more`),
    element(
      "p",
      { class: "hint" },
      `Moment ${count(view.state + 1)} of the ${count(space.states.length)} that are kept.`,
    ),
  );
}

/** @param {Space} space */
function drawLibraries({ libraries, figures }) {
  const listed = libraries.slice(0, HOLDERS_LISTED).map(({ name, live, resident }) => ({
    path: resident === null ? name : `${name}, ${size(resident)} resident`,
    live,
  }));
  byId("libraries").hidden = libraries.length === 0;
  fill(
    byId("libraries"),
    element("h3", {}, "By library, at the end"),
    holderList(listed, figures.live ?? 0, `${count(libraries.length - listed.length)} more`),
  );
}

/**
 * @param {Holder[]} holders
 * @param {number} total
 * @param {string} others what to call the part of the total that is not listed
 */
export function holderList(holders, total, others) {
  if (total === 0) {
    return element("p", { class: "hint" }, "Nothing that was reported was held there.");
  }
  const rest = holders.reduce((left, holder) => left - holder.live, total);
  /** @type {(holder: Holder, kind: string) => HTMLElement} */
  const item = ({ path, live }, kind) =>
    element(
      "li",
      { class: kind, style: `--share:${(100 * live) / total}%` },
      element("span", { class: "path", title: path }, tail(path)),
      element("span", { class: "bytes", title: counted(live, "byte") }, size(live)),
      element("span", { class: "share" }, percent(live, total)),
    );
  return element(
    "ol",
    { class: "holders" },
    ...holders.map((holder) => item(holder, "holder")),
    rest > 0 && item({ path: others, live: rest }, "others"),
  );
}
