import { layOut, weigh } from "./boxes.js";
import { byId, element, fieldById, fill, onKey, tail } from "./dom.js";
import { Paths } from "./paths.js";
import { count, counted, offset, percent, size } from "./units.js";
import { MOMENT } from "./view.js";

/** @import { Box, Placed } from "./boxes.js" */
/** @import { View } from "./view.js" */

const LEVEL_PIXELS = 25;

export class Flame {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.top = weigh(view).top;
    this.focus = this.top;
    /** @type {{placed: Placed, drawn: HTMLElement}[]} */
    this.shown = [];
    fieldById("metric").onchange = () => view.chooseMetric(fieldById("metric").value);
    fieldById("space").onchange = () =>
      view.chooseSpace(view.process.spaces[Number(fieldById("space").value)]);
    fieldById("search").value = "";
    fieldById("search").oninput = () => view.search(fieldById("search").value);
    byId("unzoom").onclick = () => this.zoom(this.top);
    byId("flame").onmouseleave = () => this.explain();
    view.follow(["space", "moment", "metric"], () => this.reweigh());
    view.follow(["search"], () => this.draw());
  }

  reweigh() {
    const { top, boxes } = weigh(this.view);
    const same = boxes[this.focus.index];
    this.top = top;
    this.focus = same?.total > 0 ? same : top;
    this.offerChoices();
    this.draw();
  }

  offerChoices() {
    const { view } = this;
    const { spaces } = view.process;
    const metrics = view.metrics();
    const moment = { key: MOMENT, meaning: `held at ${offset(view.time(), 6)}`, perSpace: true };
    const all = view.space?.states.length ? [...metrics, moment] : metrics;
    const options = all.map(({ key, meaning }) => element("option", { value: key }, meaning));
    fill(byId("metric"), ...options);
    fieldById("metric").value = view.metric;
    fill(byId("space"), ...spaces.map(({ name }, value) => element("option", { value }, name)));
    fieldById("space").value = String(spaces.findIndex((space) => space === view.space));
    byId("space-choice").hidden = spaces.length === 0;
    const perSpace = all.find((metric) => metric.key === view.metric)?.perSpace;
    this.top.label = perSpace ? `all of ${view.space?.name}` : "all";
  }

  /** @param {number} weight */
  format(weight) {
    return this.view.metric === "allocations" ? count(weight) : size(weight);
  }

  /** @param {Box} box */
  amountOf(box) {
    const { paths, space, metric } = this.view;
    const ofSpace =
      metric === MOMENT || this.view.metrics().some((m) => m.key === metric && m.perSpace);
    const estimated = space?.sampled || paths.list[box.index]?.spaces[space?.key ?? ""]?.estimated;
    return (ofSpace && estimated ? "~" : "") + this.format(box.total);
  }

  /** @param {Box} box */
  zoom(box) {
    this.focus = box;
    this.draw();
    this.shown.find(({ placed }) => placed.box === box)?.drawn.focus({ preventScroll: true });
  }

  draw() {
    const area = byId("flame");
    byId("unzoom").hidden = this.focus === this.top;
    this.reportMatches();
    if (this.top.total === 0) {
      this.shown = [];
      fill(area, element("p", { class: "empty" }, "Nothing to draw: this is 0 for every path."));
      fill(byId("flame-detail"));
      return;
    }
    const pixels = Math.max(240, area.clientWidth);
    const { placed, whole } = layOut(this.focus, pixels);
    this.shown = placed.map((each) => ({ placed: each, drawn: this.drawBox(each, pixels) }));
    const height = (placed[placed.length - 1].level + 1) * LEVEL_PIXELS;
    fill(
      area,
      element("div", { style: `height:${height}px` }, ...this.shown.map(({ drawn }) => drawn)),
      !whole && element("p", { class: "hint" }, "Zoom in to see deeper levels."),
    );
    this.explain();
  }

  /**
   * @param {Placed} placed
   * @param {number} pixels
   */
  drawBox(placed, pixels) {
    const { box, left, width, level, above } = placed;
    const { found, paths } = this.view;
    const plain = box.group || box.index === Paths.TOP || paths.list[box.index].folded;
    const hit = box.group ? this.matched(box) > 0 : found.hit[box.index];
    const grows = !box.group && this.view.grows(box.index, true);
    const kinds = [
      plain ? "plain" : paths.list[box.index].frame ? "frame" : "scope",
      above ? "above" : "",
      grows ? "grows" : "",
      found.text === "" ? "" : hit ? "hit" : "miss",
    ];
    const place = `left:${(100 * left) / pixels}%;width:${(100 * width) / pixels}%`;
    const drawn = element(
      "button",
      {
        type: "button",
        class: kinds.join(" "),
        style: `${place};top:${level * LEVEL_PIXELS}px;--shade:${shade(box.label)}`,
        tabindex: box === this.focus ? 0 : -1,
        "aria-label": `${box.label}, ${this.amountOf(box)}${grows ? ", growing" : ""}`,
      },
      width > 28 && this.drawLabel(box, width),
      width > 7 * box.label.length + 70 && element("i", {}, this.amountOf(box)),
    );
    drawn.onclick = () => this.zoom(box);
    drawn.onmouseenter = drawn.onfocus = () => this.explain(box);
    drawn.onkeydown = (event) => this.navigate(event, placed);
    return drawn;
  }

  /**
   * A stack frame that does not fit loses its package first, and its method last.
   * @param {Box} box
   * @param {number} width
   */
  drawLabel(box, width) {
    if (box.group || !this.view.paths.list[box.index]?.frame) {
      return element("span", {}, box.label);
    }
    return tail(7 * box.label.length > width ? withoutPackage(box.label) : box.label);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Placed} from
   */
  navigate(event, from) {
    const onLevel = (/** @type {number} */ step) =>
      this.shown.filter(({ placed }) => placed.level === from.level + step);
    const x = from.left + 0.01;
    const over = (/** @type {{placed: Placed}} */ { placed }) =>
      placed.left <= x && x < placed.left + placed.width;
    onKey(event, {
      ArrowUp: () => onLevel(-1).find(over)?.drawn.focus(),
      ArrowDown: () => onLevel(1).find(over)?.drawn.focus(),
      ArrowLeft: () =>
        onLevel(0)
          .findLast(({ placed }) => placed.left < from.left)
          ?.drawn.focus(),
      ArrowRight: () =>
        onLevel(0)
          .find(({ placed }) => placed.left > from.left)
          ?.drawn.focus(),
      Escape: () => this.zoom(this.top),
    });
  }

  /** @param {Box} [box] */
  explain(box) {
    if (!box) {
      const key = /** @type {`${Reading}_partial`} */ (`${this.view.metric}_partial`);
      const partial = this.view.paths.list.some((path) => path[key]);
      const caveat = partial ? "Only some calls were read, so this covers those alone. " : "";
      const marked = byId("flame").querySelector(".grows") !== null;
      fill(
        byId("flame-detail"),
        caveat,
        marked && "A box with a red edge is growing. ",
        "Click a box to zoom.",
      );
      return;
    }
    const path = this.view.paths.name(box.index);
    const name = box.group ? `${box.label}${path && ` under ${path}`}` : path || box.label;
    const amount = this.amountOf(box);
    const exact = this.view.metric === "allocations" ? "" : `${counted(box.total, "byte")}, `;
    const own =
      box.own > 0 && box.own < box.total ? `, of which ${this.format(box.own)} itself` : "";
    fill(
      byId("flame-detail"),
      element("b", {}, name.length > 140 ? `…${name.slice(-140)}` : name),
      ` ${amount} (${exact}${percent(box.total, this.top.total)})${own}`,
    );
  }

  /**
   * The weight under matching labels. What lies under two of them counts once.
   * @param {Box} box
   * @returns {number}
   */
  matched(box) {
    const { hit, leads } = this.view.found;
    return box.children
      .filter((child) => leads[child.index])
      .reduce((sum, child) => sum + (hit[child.index] ? child.total : this.matched(child)), 0);
  }

  reportMatches() {
    const weight = this.matched(this.top);
    const share = `Matched ${this.format(weight)}, ${percent(weight, this.top.total)}`;
    fill(byId("matches"), this.view.found.text !== "" && (weight > 0 ? share : "No match here"));
  }
}

/**
 * A native frame, which ends in its library in brackets, loses that instead.
 * @param {string} frame
 */
function withoutPackage(frame) {
  return frame.endsWith("]")
    ? frame.replace(/ \[[^[]*$/, "")
    : frame.split(".").slice(-2).join(".");
}

/**
 * From 0 to 1, and the same for a label wherever it is.
 * @param {string} label
 */
function shade(label) {
  let hash = 0;
  for (let i = 0; i < label.length; i++) {
    hash = Math.imul(hash ^ label.charCodeAt(i), 0x9e3779b1);
  }
  return ((hash >>> 22) / 1024).toFixed(2);
}
