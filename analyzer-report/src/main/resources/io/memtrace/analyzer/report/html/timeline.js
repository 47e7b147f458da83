// The lanes together: their shared zoom, and choosing a moment by pointer or keyboard.
import { CLICK_PIXELS, drawChart } from "./chart.js";
import { byId, element, fill, onKey } from "./dom.js";
import { planLanes, stateNear } from "./lanes.js";
import { counted, offset, size } from "./units.js";

/** @import { Lane } from "./lanes.js" */
/** @import { View } from "./view.js" */

const SHORTEST_SECONDS = 1e-5;

export class Timeline {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.end = Math.max(SHORTEST_SECONDS, view.process.duration / 1e9);
    this.range = { min: 0, max: this.end };
    /** @type {{lane: Lane, box: HTMLElement, plot: import("uplot")}[]} */
    this.charts = [];
    byId("whole-time").onclick = () => this.zoom(0, this.end);
    view.follow(["space"], () => this.build());
    view.follow(["space", "moment", "theme"], () => this.mark());
  }

  destroy() {
    this.charts.forEach(({ plot }) => plot.destroy());
    this.charts = [];
  }

  resize() {
    for (const { plot, box } of this.charts) {
      plot.setSize({ width: box.clientWidth, height: plot.height });
    }
  }

  build() {
    const lanes = planLanes(this.view);
    const shown = this.charts.map(({ lane }) => lane);
    if (
      shown.length > 0 &&
      shown.length === lanes.length &&
      lanes.every((lane, i) => lane.title === shown[i]?.title)
    ) {
      return;
    }
    this.destroy();
    fill(byId("lanes"));
    byId("course").hidden = lanes.length === 0;
    lanes.forEach((lane, i) => {
      const first = lanes.length === 1 ? 220 : 170;
      this.addLane(lane, i === 0 ? first : 92, i === lanes.length - 1);
    });
    const { spaces } = this.view.process;
    const left = spaces.length - lanes.filter((lane) => lane.space).length;
    const clickable = spaces.length > 0 ? "Click to see who held the memory. " : "";
    fill(byId("timeline-hint"), `${clickable}Drag to zoom.`);
    fill(
      byId("timeline-note"),
      left > 0 && `${counted(left, "smaller space")} not shown. Choose one under Space, below.`,
    );
    this.zoom(this.range.min, this.range.max);
  }

  /**
   * @param {Lane} lane
   * @param {number} height
   * @param {boolean} last
   */
  addLane(lane, height, last) {
    const keys = lane.traces.map((trace) =>
      element(
        "span",
        { class: `key ${trace.colour}`, style: `--key:var(--${trace.colour})` },
        trace.name,
      ),
    );
    const readout = element("span", { class: "readout" });
    const box = element("div", { class: "chart" });
    const legend = element(
      "div",
      { class: "legend" },
      element("b", {}, lane.title),
      ...keys,
      readout,
    );
    byId("lanes").append(element("div", { class: "lane" }, legend, box));
    const plot = drawChart(
      lane,
      this.view,
      box,
      { height, last },
      {
        setCursor: [(hovered) => fill(readout, this.describe(lane, hovered))],
        setSelect: [(dragged) => this.zoomToSelection(dragged)],
      },
    );
    this.charts.push({ lane, box, plot });
    box.ondblclick = () => this.zoom(0, this.end);
    if (lane.space?.states.length) {
      this.makeChoosable(lane.space, box, plot);
    }
  }

  /**
   * @param {Space} space
   * @param {HTMLElement} box
   * @param {import("uplot")} plot
   */
  makeChoosable(space, box, plot) {
    const { view } = this;
    box.tabIndex = 0;
    box.role = "slider";
    box.ariaLabel = `Moment in ${space.name}. Arrows move, P is the peak, + and - zoom.`;
    box.ariaValueMin = "0";
    box.ariaValueMax = String(space.states.length - 1);
    let pressedAt = NaN;
    plot.over.onpointerdown = (event) => (pressedAt = event.clientX);
    plot.over.onpointerup = (event) => {
      if (Math.abs(event.clientX - pressedAt) < CLICK_PIXELS) {
        const left = event.clientX - plot.over.getBoundingClientRect().left;
        const time = plot.posToVal(left, "x") * 1e9;
        const reach = plot.posToVal(left + 4, "x") * 1e9 - time;
        const failure = view.process.failures.find(
          (f) => f.space === space.name && f.state >= 0 && Math.abs(f.time - time) <= reach,
        );
        view.chooseMoment(space, failure?.state ?? stateNear(space.states, time, reach), failure);
      }
    };
    const go = (/** @type {() => number} */ state) => () => {
      view.chooseSpace(space);
      view.chooseMoment(space, state());
      const time = view.time() / 1e9;
      if (time < this.range.min || time > this.range.max) {
        this.zoomAround(1);
      }
    };
    const page = Math.ceil(space.states.length / 20);
    box.onkeydown = (event) =>
      onKey(event, {
        ArrowLeft: go(() => view.state - 1),
        ArrowRight: go(() => view.state + 1),
        PageUp: go(() => view.state - page),
        PageDown: go(() => view.state + page),
        Home: go(() => 0),
        End: go(() => space.states.length - 1),
        p: go(() => view.highestState()),
        P: go(() => view.highestState()),
        "+": () => this.zoomAround(0.5),
        "=": () => this.zoomAround(0.5),
        "-": () => this.zoomAround(2),
        Escape: () => this.zoom(0, this.end),
      });
  }

  mark() {
    for (const { lane, box, plot } of this.charts) {
      const chosen = lane.space !== undefined && lane.space === this.view.space;
      box.parentElement?.classList.toggle("chosen", chosen);
      if (box.role) {
        box.ariaValueNow = String(chosen ? this.view.state : 0);
        box.ariaValueText = chosen ? offset(this.view.time(), 6) : "another space is chosen";
      }
      plot.redraw(false);
    }
  }

  /**
   * Each curve's last point before the pointer.
   * @param {Lane} lane
   * @param {import("uplot")} plot
   */
  describe(lane, plot) {
    const left = plot.cursor.left ?? -1;
    if (left < 0) {
      return "";
    }
    const time = Math.max(0, plot.posToVal(left, "x") * 1e9);
    const values = lane.traces.map(({ curve }) => {
      const index = curve.times.findLastIndex((each) => each <= time);
      return index < 0 ? "–" : size(curve.values[index]);
    });
    return `near ${offset(time, 3)}: ${values.join(" · ")}`;
  }

  /** @param {import("uplot")} plot */
  zoomToSelection(plot) {
    const { left, width } = plot.select;
    if (width >= CLICK_PIXELS) {
      this.zoom(plot.posToVal(left, "x"), plot.posToVal(left + width, "x"));
    }
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  }

  /** @param {number} factor */
  zoomAround(factor) {
    const half = ((this.range.max - this.range.min) * factor) / 2;
    this.zoom(this.view.time() / 1e9 - half, this.view.time() / 1e9 + half);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  zoom(from, to) {
    const length = Math.min(this.end, Math.max(SHORTEST_SECONDS, to - from));
    const min = Math.max(0, Math.min(from, this.end - length));
    this.range = { min, max: min + length };
    this.charts.forEach(({ plot }) => plot.setScale("x", this.range));
    byId("whole-time").hidden = length >= this.end;
  }
}
