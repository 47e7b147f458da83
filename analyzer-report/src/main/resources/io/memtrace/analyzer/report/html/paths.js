/** A process's paths as a tree. A path is known by its index, and TOP is the parent of the roots. */
export class Paths {
  static TOP = -1;

  /** @param {Path[]} list */
  constructor(list) {
    this.list = list;
    /** @type {number[][]} */
    this.below = Array.from({ length: list.length + 1 }, () => []);
    list.forEach((path, index) => this.below[path.parent + 1].push(index));
  }

  /** @param {number} index */
  children(index) {
    return this.below[index + 1];
  }

  /**
   * Its labels from the top, joined with slashes.
   * @param {number} index
   */
  name(index) {
    const labels = [];
    for (let at = index; at !== Paths.TOP; at = this.list[at].parent) {
      labels.push(this.list[at].label);
    }
    return labels.reverse().join("/");
  }

  /**
   * What each path or stack frame held itself in one state of a space.
   * @param {Space} space
   * @param {number} state
   */
  held(space, state) {
    const own = new Float64Array(this.list.length);
    for (const { changes } of space.states.slice(0, state + 1)) {
      for (let i = 0, index = 0; i < changes.length; i += 2) {
        index += changes[i];
        own[index] += changes[i + 1];
      }
    }
    return own;
  }

  /**
   * The paths that held anything in that state, with their stack frames; largest first.
   * @param {Space} space
   * @param {number} state
   */
  holders(space, state) {
    const own = this.held(space, state);
    const holders = [];
    for (let index = own.length - 1; index >= 0; index--) {
      if (this.list[index].frame) {
        own[this.list[index].parent] += own[index];
      } else if (own[index] > 0) {
        holders.push({ index, live: own[index] });
      }
    }
    return holders.sort((a, b) => b.live - a.live || a.index - b.index);
  }

  /**
   * In which labels a text ends, in any letter case, and which paths have such a label at or below
   * them. It may begin in a label above, as "request/retry" does.
   * @param {string} typed
   */
  search(typed) {
    const text = typed.trim();
    const plain = (/** @type {string} */ any) => any.toLowerCase().replaceAll("\u00a0", " ");
    const wanted = plain(text);
    /** As much of each path's name, with a slash after it, as a match below can use. @type {string[]} */
    const ends = [];
    const hit = this.list.map(({ parent, label }, index) => {
      if (wanted === "") {
        return false;
      }
      const name = (ends[parent] ?? "") + plain(label);
      ends[index] = `${name}/`.slice(-wanted.length);
      return name.includes(wanted);
    });
    const leads = [...hit];
    for (let index = hit.length - 1; index >= 0; index--) {
      if (leads[index] && this.list[index].parent !== Paths.TOP) {
        leads[this.list[index].parent] = true;
      }
    }
    return { text, hit, leads };
  }
}
