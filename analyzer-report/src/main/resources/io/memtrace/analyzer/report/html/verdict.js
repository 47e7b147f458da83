// The answer of `memtrace why`: what grew, who holds it and what to do.
import { button, byId, element, fill, tail } from "./dom.js";
import { counted } from "./units.js";

/** @import { View } from "./view.js" */

/** @param {View} view */
export function showVerdict(view) {
  const { verdict } = view.process;
  byId("verdict").hidden = verdict === null;
  if (verdict === null) {
    return;
  }
  const { headline, findings, notes, nextStep } = verdict;
  const growing = findings.some((finding) => finding.growing);
  const others = findings.filter((finding) => !finding.leading);
  const list = (/** @type {Finding[]} */ some) =>
    element("ol", { class: "findings" }, ...some.map((finding) => drawFinding(view, finding)));
  byId("verdict").classList.toggle("leaking", growing);
  fill(
    byId("answer"),
    element("p", { class: "headline" }, headline),
    list(findings.filter((finding) => finding.leading)),
    others.length > 0 &&
      element(
        "details",
        {},
        element("summary", {}, counted(others.length, "smaller finding")),
        list(others),
      ),
    ...notes.map((note) => element("p", { class: "hint" }, note)),
    nextStep !== null && element("p", { class: "hint" }, nextStep),
  );
}

export function growingBadge() {
  return element("span", { class: "badge growing" }, "growing");
}

/**
 * @param {View} view
 * @param {Finding} finding
 */
function drawFinding(view, finding) {
  const { amount, grown, growing, what, detail, advice, stack } = finding;
  const space = view.process.spaces.find((each) => each.name === finding.space);
  const show = () => {
    view.chooseSpace(/** @type {Space} */ (space));
    view.goTo(Infinity);
    byId("course").scrollIntoView();
  };
  return element(
    "li",
    {},
    element(
      "b",
      { title: grown ? "How much it grew" : "Its size" },
      grown ? amount.replace(/\d/, "+$&") : amount,
    ),
    element(
      "div",
      {},
      element("p", {}, what, " ", growing && growingBadge()),
      element("p", { class: "hint" }, detail),
      advice !== "" && element("p", { class: "advice" }, advice),
      element(
        "div",
        { class: "more" },
        space && button({ class: "link" }, show, `Holders of ${space.name}`),
        stack.length > 0 &&
          element("details", {}, element("summary", {}, "Call stack"), ...stack.map(tail)),
      ),
    ),
  );
}
