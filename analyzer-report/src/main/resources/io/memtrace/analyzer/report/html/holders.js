// Who held the chosen space at the chosen moment.
import { button, byId, element, fill, tail } from "./dom.js";
import { holdersAt } from "./sites.js";
import { clock, count, counted, duration, offset, percent, size } from "./units.js";
import { growingBadge } from "./verdict.js";

/** @import { View } from "./view.js" */

const HOLDERS_LISTED = 8;
const UNSCOPED = "(unscoped)";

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
  const { process } = view;
  const state = space.states[view.state];
  fill(byId("moment-title"), `Who held ${space.name}`);
  fill(byId("to-peak"), view.byCheckpoints() ? "Highest" : "Peak");
  drawParts(space);
  if (!state) {
    fill(
      byId("holders"),
      element(
        "p",
        { class: "hint" },
        space.figures.live === undefined ? "That was not recorded." : "Nothing was held there.",
      ),
    );
    return;
  }
  const time = view.time();
  if (view.state === 0 && !space.knowsStart) {
    const unknown = "Nothing is known of this moment: it lies before the first checkpoint.";
    fill(byId("holders"), element("p", { class: "hint" }, unknown));
    return;
  }
  const all = holdersAt(view, space);
  const listed = all.slice(0, HOLDERS_LISTED);
  const hasSites = space.states.some((each) => each.siteChanges.length > 0);
  const lacksSites = hasSites && !view.byCheckpoints() && !state.atCheckpoint;
  const isPeak = state.live === space.figures.peak && view.state === view.highestState();
  const doubtful = process.gaps.some((gap) => gap.from <= time && time < gap.to);
  const lasted = process.exact && !space.totalsOnly && !view.failure && state.until > time;
  fill(
    byId("holders"),
    element(
      "p",
      { class: "total" },
      element("b", { title: counted(state.live, "byte") }, space.sampled && "~", size(state.live)),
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
      lacksSites && "Sites are read at checkpoints, and none fell on this moment. ",
      lacksSites && button({ class: "link" }, () => view.goToCheckpoint(), "Go to the nearest."),
      " ",
      listed.some((holder) => holder.estimated) && "~ marks an estimate. ",
      `Moment ${count(view.state + 1)} of the ${count(space.states.length)} that are kept.`,
    ),
  );
}

/**
 * A space's native libraries and mapped files, which are known as of the end only.
 * @param {Space} space
 */
function drawParts({ libraries, files, figures }) {
  /** @type {(title: string, parts: Part[]) => Node[]} */
  const list = (title, parts) => {
    const listed = parts.slice(0, HOLDERS_LISTED).map(({ name, live, resident }) => ({
      path: UNSCOPED,
      site: { label: name, notes: resident === null ? [] : [`${size(resident)} resident`] },
      live,
    }));
    // A file's size is in whole pages, so the files can add up to more than the space.
    const sum = parts.reduce((all, part) => all + part.live, 0);
    const total = Math.max(sum, figures.live ?? 0);
    return parts.length > 0 ? [element("h3", {}, title), holderList(listed, total, "Others")] : [];
  };
  fill(
    byId("parts"),
    ...list("By library, at the end", libraries),
    ...list("The largest files, at the end", files),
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
  const item = ({ path, site, live, estimated, growing }, kind) =>
    element(
      "li",
      { class: kind, style: `--share:${(100 * live) / total}%` },
      element("span", { class: "path", title: site?.label ?? path }, tail(site?.label ?? path)),
      growing && growingBadge(),
      element("span", { title: counted(live, "byte") }, estimated && "~", size(live)),
      element("span", { class: "share" }, percent(live, total)),
      !!site &&
        element(
          "p",
          { class: "hint" },
          [...site.notes, ...(path === UNSCOPED ? [] : [`in ${path}`])].join(" · "),
        ),
    );
  return element(
    "ol",
    { class: "holders" },
    ...holders.map((holder) => item(holder, "holder")),
    rest > 0 && item({ path: others, live: rest }, "others"),
  );
}
