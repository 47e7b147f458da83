// The top of the page: who, the warnings, the spaces and the failed allocations.
import { button, byId, element, fill } from "./dom.js";
import { holderList } from "./holders.js";
import { clock, count, counted, duration, offset, size } from "./units.js";
import { growingBadge } from "./verdict.js";

/** @import { View } from "./view.js" */

const CARDS = 4;
const LIGHT = "A light recording has live bytes and totals at each checkpoint, and no peaks.";
const BADGES = {
  exact: ["exact", "Exact"],
  "totals only": ["totals", "Totals only"],
  "NOT EXACT": ["inexact", "Not exact"],
};

/**
 * @param {View} view
 * @param {Process[]} all
 */
export function showSummary(view, all) {
  const { process } = view;
  const [badge, fidelity] = BADGES[process.fidelity];
  document.title = `memtrace: ${process.name}`;
  fill(
    byId("identity"),
    element("span", { class: `badge ${badge}` }, fidelity),
    `${all.length > 1 ? "" : `${process.name} · `}${process.origin} · ${duration(process.duration)} from `,
    element("time", {}, process.start),
  );
  showCaveats(process, all);
  view.follow(["space"], () => showCards(view));
  showFailures(view);
}

/**
 * @param {Process} process
 * @param {Process[]} all
 */
function showCaveats(process, all) {
  const others = all.filter((other) => other !== process && alarms(other).length > 0);
  const elsewhere = `${others.map((other) => other.name).join(", ")}. Choose one above to read them.`;
  fill(
    byId("caveats"),
    ...alarms(process).map(({ code, message }) =>
      element("p", { class: "warning" }, element("strong", {}, code), message),
    ),
    others.length > 0 &&
      element("p", { class: "warning" }, element("strong", {}, "Also with warnings"), elsewhere),
    process.light && element("p", { class: "note" }, LIGHT),
    ...process.notes.map((note) => element("p", { class: "note" }, note)),
    process.spaces.length === 0 &&
      element("p", { class: "note" }, "No allocation was reported, so there are only readings."),
  );
}

/**
 * Its warnings, but for the one that it is light, which is the normal case.
 * @param {Process} process
 */
function alarms({ warnings, light }) {
  return warnings.filter(({ code }) => !(light && code === "totals-only"));
}

/**
 * The largest spaces, and the chosen one.
 * @param {View} view
 */
export function prominentSpaces(view) {
  const { spaces } = view.process;
  const beyond = view.space !== undefined && spaces.indexOf(view.space) >= CARDS;
  return spaces.filter((space, i) => i < CARDS - Number(beyond) || space === view.space);
}

/** @param {View} view */
function showCards(view) {
  const cards = byId("cards");
  const hadFocus = cards.contains(document.activeElement);
  fill(cards, ...prominentSpaces(view).map((space) => card(view, space)));
  if (hadFocus) {
    /** @type {HTMLElement | null} */ (cards.querySelector("[aria-pressed=true]"))?.focus();
  }
}

/**
 * @param {View} view
 * @param {Space} space
 */
function card(view, space) {
  const { peak, highest, initial, live, allocated = 0, allocations = 0 } = space.figures;
  /** @type {(name: string, bytes: number, more: string) => HTMLElement} */
  const figure = (name, bytes, more) =>
    element(
      "span",
      { class: "figure" },
      name,
      element("b", {}, space.sampled && "~", size(bytes)),
      more,
    );
  const top = peak ?? highest;
  const when = space.peakTime ? `after ${duration(space.peakTime)}` : "at the start";
  const flaw = space.totalsOnly ? " (not complete)" : " (a release failed)";
  const held =
    space.resident === undefined
      ? counted(space.figures.live_allocations ?? 0, "allocation")
      : `${size(space.resident)} resident`;
  return button(
    { class: "card", "aria-pressed": space === view.space },
    () => view.chooseSpace(space),
    element(
      "span",
      { class: "name" },
      space.name,
      !space.complete && flaw,
      " ",
      space.growing && growingBadge(),
    ),
    top !== undefined && figure(space.totalsOnly ? "Highest" : "Peak", top, when),
    top === undefined && initial !== undefined && figure("At the start", initial, ""),
    live !== undefined && figure("Still held", live, held),
    figure("Allocated", allocated, counted(allocations, "allocation")),
  );
}

/** @param {View} view */
function showFailures(view) {
  const { failures, failureCount } = view.process;
  const section = byId("failures");
  section.hidden = failures.length === 0;
  const listed = `These are the first ${failures.length - 1} and the last.`;
  const between = failures.slice(1, -1);
  const ends = failures.filter((failure) => !between.includes(failure));
  const open = (/** @type {Failure[]} */ some) =>
    element("div", { class: "columns" }, ...some.map((failure) => describeFailure(view, failure)));
  fill(
    section,
    element("h2", {}, `Out of memory: ${counted(failureCount, "allocation")} failed`),
    open(ends),
    between.length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, `${count(between.length)} more between the first and the last`),
        failureCount > failures.length && element("p", { class: "hint" }, listed),
        open(between),
      ),
  );
}

/**
 * @param {View} view
 * @param {Failure} failure
 */
function describeFailure(view, failure) {
  const space = view.process.spaces.find((each) => each.name === failure.space);
  const when = `At ${offset(failure.time, 6)} (${clock(view.process, failure.time)})`;
  const show = () => {
    view.chooseSpace(/** @type {Space} */ (space));
    view.goTo(failure.state, failure);
    byId("course").scrollIntoView();
  };
  return element(
    "article",
    {},
    element("h3", {}, `${size(failure.bytes)} in ${failure.space}, asked for by ${failure.path}`),
    element(
      "p",
      { class: "hint" },
      `${when}, with ${size(failure.live)} held there. `,
      space && failure.state >= 0 && button({ class: "link" }, show, "Show that moment"),
    ),
    holderList(failure.holders.slice(0, 5), failure.live, "Others"),
  );
}
