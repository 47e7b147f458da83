import { Paths } from "./paths.js";

/** The flame graph's metric for the chosen moment. */
export const MOMENT = "moment";

/** A "jump" is to a moment that may lie outside the time that the charts show. */
/** @typedef {"space" | "moment" | "jump" | "metric" | "search" | "theme"} Change */

/** What the reader has chosen in one process. Each part of the page follows it. */
export class View {
  /**
   * @param {Process} process
   * @param {string | null} space
   * @param {string | null} metric
   */
  constructor(process, space, metric) {
    this.process = process;
    this.paths = new Paths(process.paths);
    /** @type {Space | undefined} */
    this.space = process.spaces.find((each) => each.name === space) ?? process.spaces[0];
    this.state = this.firstState();
    /** @type {Failure | undefined} */
    this.failure = undefined;
    this.metric = this.metricLike(metric);
    /** Until the reader has chosen a metric, the flame graph follows the moment. */
    this.metricIsChosen = metric !== null;
    this.found = this.paths.search("");
    /** @type {[Change[], () => void][]} */
    this.followers = [];
  }

  /**
   * Draws now, and again after each of these changes.
   * @param {Change[]} changes
   * @param {() => void} draw
   */
  follow(changes, draw) {
    this.followers.push([changes, draw]);
    draw();
  }

  /** @param {Change[]} changes */
  tell(...changes) {
    for (const [followed, draw] of this.followers) {
      if (changes.some((change) => followed.includes(change))) {
        draw();
      }
    }
  }

  /** Those that the chosen space has. */
  metrics() {
    return (this.space ?? this.process).metrics;
  }

  /**
   * This metric if the chosen space has it, or else the space's default.
   * @param {string | null} metric
   */
  metricLike(metric) {
    const keys = this.metrics().map((each) => each.key);
    const usual = (this.space ?? this.process).metric;
    return [metric, usual].find((key) => keys.includes(key ?? "")) ?? keys[0] ?? "";
  }

  /** Whether the chosen space is known only at checkpoints. */
  byCheckpoints() {
    return this.process.light || this.space?.totalsOnly === true;
  }

  /**
   * Whether the verdict says that a path or a frame grows in the chosen space.
   * @param {number} index
   * @param {boolean} itself and not only something below it
   */
  grows(index, itself) {
    const growth = this.paths.list[index]?.growing?.[this.space?.key ?? ""];
    return itself ? growth === "itself" : growth !== undefined;
  }

  /** The first of the space's highest states. */
  highestState() {
    const states = this.space?.states ?? [];
    return states.reduce((best, state, i) => (state.live > states[best].live ? i : best), 0);
  }

  firstState() {
    return this.process.light ? (this.space?.states.length ?? 1) - 1 : this.highestState();
  }

  /** @param {Space} space */
  chooseSpace(space) {
    if (space !== this.space) {
      this.space = space;
      this.state = this.firstState();
      this.failure = undefined;
      this.metric = this.metric === MOMENT ? MOMENT : this.metricLike(this.metric);
      this.tell("space", "jump");
    }
  }

  /**
   * @param {Space} space
   * @param {number} state
   * @param {Failure} [failure] the one that was asked for, since several can share a state
   */
  chooseMoment(space, state, failure) {
    /** @type {Change[]} */
    const changes = space === this.space ? ["moment"] : ["moment", "space"];
    this.space = space;
    this.state = Math.max(0, Math.min(space.states.length - 1, state));
    this.failure =
      failure ??
      this.process.failures.find((each) => each.space === space.name && each.state === this.state);
    this.metric =
      this.metricIsChosen && this.metric !== MOMENT ? this.metricLike(this.metric) : MOMENT;
    this.tell(...changes);
  }

  /**
   * Chooses a moment of the chosen space, and has the charts show it.
   * @param {number} state
   * @param {Failure} [failure]
   */
  goTo(state, failure) {
    if (this.space) {
      this.chooseMoment(this.space, state, failure);
      this.tell("jump");
    }
  }

  /** To when the peak was first reached, even if an allocation failed while it lasted. */
  goToPeak() {
    this.state = this.highestState();
    this.failure = undefined;
    this.tell("moment", "jump");
  }

  /** To the nearest moment in time at which the sites were read. */
  goToCheckpoint() {
    const time = this.time();
    const away = (this.space?.states ?? []).map((state) =>
      state.atCheckpoint ? Math.max(state.time - time, time - state.until) : Infinity,
    );
    this.goTo(away.indexOf(Math.min(...away)));
  }

  /** Returns what brings back the space, the moment and the metric that are chosen now. */
  remember() {
    const { space, state, failure, metric } = this;
    return () => {
      const changed = space === this.space ? "moment" : "space";
      Object.assign(this, { space, state, failure, metric });
      this.tell(changed);
    };
  }

  /** The chosen moment's time. */
  time() {
    return this.failure?.time ?? this.space?.states[this.state]?.time ?? 0;
  }

  /** @param {string} metric */
  chooseMetric(metric) {
    this.metric = metric;
    this.metricIsChosen = true;
    this.tell("metric");
  }

  /** @param {string} text */
  search(text) {
    this.found = this.paths.search(text);
    this.tell("search");
  }
}
