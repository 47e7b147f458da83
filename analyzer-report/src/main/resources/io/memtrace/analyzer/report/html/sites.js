// Splits what the paths held at one moment among the places in the code that allocated it.
import { addUp } from "./paths.js";

/** @import { View } from "./view.js" */

/**
 * The holders of the chosen moment: those that grow, and then the others, each largest first.
 * @param {View} view
 * @param {Space} space
 * @returns {Holder[]}
 */
export function holdersAt(view, space) {
  const { paths } = view;
  const { sites } = view.process;
  const own = paths.held(space, view.state);
  const known = view.byCheckpoints() || space.states[view.state].atCheckpoint;
  const states = known ? space.states.slice(0, view.state + 1) : [];
  const ofLedger = addUp(
    states.map((state) => state.siteChanges),
    sites.length,
  );
  const claimed = new Float64Array(own.length);
  sites.forEach(({ path }, i) => (claimed[path] += Math.max(0, ofLedger[i])));

  const ofFrames = new Float64Array(sites.length);
  for (let index = own.length - 1; index >= 0; index--) {
    const { frame, site, parent } = paths.list[index];
    if (frame) {
      const [sums, at] = site === undefined ? [own, paths.scopeOf(parent)] : [ofFrames, site];
      sums[at] += own[index];
      own[index] = 0;
    }
  }

  // A path's total is exact and its sites may be samples, so they are cut to fit.
  const fit = own.map((bytes, path) => Math.min(1, bytes / Math.max(1, claimed[path])));
  /** @type {(Omit<Holder, "path"> & {index: number})[]} */
  const holders = sites.map((site, i) => {
    const share = Math.floor(Math.max(0, ofLedger[i]) * fit[site.path]);
    own[site.path] -= share;
    const estimated = site.estimated || share < ofLedger[i];
    return { index: site.path, site, live: share + ofFrames[i], estimated, growing: site.growing };
  });
  const split = new Set(holders.filter(({ live }) => live > 0).map(({ index }) => index));
  const guessed = new Set(holders.filter((h) => h.live > 0 && h.estimated).map((h) => h.index));
  own.forEach((live, index) => {
    if (live > 0 && !(claimed[index] > 0 && fit[index] < 1)) {
      const growing = !split.has(index) && view.grows(index, true);
      const site = split.has(index) ? { label: "(no site)", notes: [] } : undefined;
      holders.push({ index, site, live, estimated: guessed.has(index), growing });
    }
  });
  return holders
    .filter(({ live }) => live > 0)
    .sort((a, b) => Number(b.growing) - Number(a.growing) || b.live - a.live || a.index - b.index)
    .map(({ index, ...holder }) => ({ ...holder, path: paths.name(index) }));
}
