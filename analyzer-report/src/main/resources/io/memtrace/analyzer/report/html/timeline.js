// The lanes together: their shared zoom, and choosing a moment by pointer or keyboard.
import { drawChart } from "./chart.js";
import { byId, element, fill, onKey } from "./dom.js";
import { listKinds } from "./kinds.js";
import { planLanes, stateNear } from "./lanes.js";
import { CLICK_PIXELS, followPointer } from "./pointer.js";
import { JOINED_PIXELS, readingNear } from "./readings.js";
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
    byId("zoom-in").onclick = () => this.zoomAround(0.5);
    byId("zoom-out").onclick = () => this.zoomAround(2);
    this.takeBackClick = () => {};
    view.follow(["space"], () => this.build());
    view.follow(["jump"], () => this.shows(view.time()) || this.centreOn(view.time() / 1e9, 1));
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
    fill(byId("bands"));
    const together = lanes.filter((lane) => !lane.breakdown);
    byId("course").hidden = together.length === 0;
    byId("breakdown").hidden = together.length === lanes.length;
    const first = together.length === 1 ? 220 : 170;
    for (const lane of lanes) {
      const height = lane.breakdown ? 210 : lane === together[0] ? first : 92;
      this.addLane(lane, height, lane.breakdown !== undefined || lane === together.at(-1));
    }
    const { spaces, unreadPeak } = this.view.process;
    const left = spaces.length - lanes.filter((lane) => lane.space).length;
    const clickable = spaces.length > 0 ? "Click to see who held the memory. " : "";
    fill(byId("timeline-hint"), `${clickable}Drag to zoom.`);
    fill(
      byId("timeline-note"),
      lanes.some((lane) => lane.traces.some((trace) => trace.sampled)) &&
        "A dot is a reading. Where the line is dotted or absent, nothing is known. ",
      unreadPeak &&
        `Resident size peaked at ${size(unreadPeak.bytes)} between the readings at ` +
          `${offset(unreadPeak.from, 2)} and ${offset(unreadPeak.to, 2)}. `,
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
    const keys = (lane.breakdown ? [] : lane.traces).map((trace) =>
      element(
        "span",
        {
          class: `key ${trace.sampled ? "sampled" : trace.colour}`,
          style: `--key:var(--${trace.colour})`,
        },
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
    byId(lane.breakdown ? "bands" : "lanes").append(element("div", { class: "lane" }, legend, box));
    const plot = drawChart(
      lane,
      this.view,
      box,
      { height, last },
      {
        setCursor: [
          (hovered) => fill(readout, this.describe(lane, hovered)),
          (hovered) => lane.breakdown && describeKinds(lane.breakdown, hovered),
        ],
        setSelect: [(dragged) => this.zoomToSelection(dragged)],
      },
    );
    this.charts.push({ lane, box, plot });
    if (lane.breakdown) {
      describeKinds(lane.breakdown, plot);
    }
    followPointer(plot, {
      clicked: (left) => this.chooseNear(lane.space, plot, left),
      doubleClicked: () => {
        this.takeBackClick();
        this.zoom(0, this.end);
      },
    });
    if (lane.space?.states.length) {
      this.followKeys(lane.space, box);
    }
  }

  /**
   * @param {Space | undefined} space
   * @param {import("uplot")} plot
   * @param {number} left
   */
  chooseNear(space, plot, left) {
    const { view } = this;
    this.takeBackClick = view.remember();
    if (space?.states.length) {
      const { time, reach } = timeAt(plot, left, 4);
      const failure = view.process.failures.find(
        (f) => f.space === space.name && f.state >= 0 && Math.abs(f.time - time) <= reach,
      );
      view.chooseMoment(space, failure?.state ?? stateNear(space.states, time, reach), failure);
    }
  }

  /**
   * @param {Space} space
   * @param {HTMLElement} box
   */
  followKeys(space, box) {
    const { view } = this;
    box.tabIndex = 0;
    box.role = "slider";
    box.ariaLabel = `Moment in ${space.name}. Arrows move, P is the peak, + and - zoom.`;
    box.ariaValueMin = "0";
    box.ariaValueMax = String(space.states.length - 1);
    const go = (/** @type {() => number} */ state) => () => {
      view.chooseSpace(space);
      view.goTo(state());
    };
    const toPeak = () => {
      view.chooseSpace(space);
      view.goToPeak();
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
        p: toPeak,
        P: toPeak,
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
   * Each curve's value under the pointer.
   * @param {Lane} lane
   * @param {import("uplot")} plot
   */
  describe(lane, plot) {
    const left = plot.cursor.left ?? -1;
    if (left < 0) {
      return "";
    }
    const { time, reach } = timeAt(plot, left, JOINED_PIXELS);
    const values = lane.traces.map(({ curve, sampled }) => {
      const index = sampled
        ? readingNear(curve.times, time, reach)
        : curve.times.findLastIndex((each) => each <= time);
      return index < 0 ? "not read" : size(curve.values[index]);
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

  /** @param {number} nanos */
  shows(nanos) {
    return this.range.min <= nanos / 1e9 && nanos / 1e9 <= this.range.max;
  }

  /**
   * Around the chosen moment if that is shown, or else around the middle.
   * @param {number} factor
   */
  zoomAround(factor) {
    const { view, range } = this;
    const chosen = view.space !== undefined && this.shows(view.time());
    this.centreOn(chosen ? view.time() / 1e9 : (range.min + range.max) / 2, factor);
  }

  /**
   * @param {number} seconds
   * @param {number} factor by which the length of the time that is shown changes
   */
  centreOn(seconds, factor) {
    const half = ((this.range.max - this.range.min) * factor) / 2;
    this.zoom(seconds - half, seconds + half);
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

/**
 * Lists the kinds at the reading that is nearest to the pointer, or else at the last one.
 * @param {Breakdown} breakdown
 * @param {import("uplot")} plot
 */
function describeKinds(breakdown, plot) {
  const left = plot.cursor.left ?? -1;
  const { times } = breakdown;
  const reading =
    left < 0 ? times.length - 1 : readingNear(times, timeAt(plot, left, 0).time, Infinity);
  fill(byId("kinds"), ...listKinds(breakdown, reading));
  fill(
    byId("kinds-note"),
    `As read at ${offset(times[reading], 1)}, and the change since ${offset(times[0], 1)}. `,
    "The bands are faint between readings.",
  );
}

/**
 * The time at a place in a chart, and how much time some pixels stand for, in nanoseconds.
 * @param {import("uplot")} plot
 * @param {number} left
 * @param {number} pixels
 */
function timeAt(plot, left, pixels) {
  const time = plot.posToVal(left, "x") * 1e9;
  return { time: Math.max(0, time), reach: plot.posToVal(left + pixels, "x") * 1e9 - time };
}
