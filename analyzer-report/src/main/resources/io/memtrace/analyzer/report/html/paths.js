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
   * The path that a stack frame continues, or the path itself.
   * @param {number} index
   */
  scopeOf(index) {
    let at = index;
    while (this.list[at].frame) {
      at = this.list[at].parent;
    }
    return at;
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
    const changes = space.states.slice(0, state + 1).map((each) => each.changes);
    return addUp(changes, this.list.length);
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
    // A site is printed with its line, which a frame has only with --lines.
    const method = wanted.replace(/(?<=.):\d*$/, "");
    /** As much of each path's name, with a slash after it, as a match below can use. @type {string[]} */
    const ends = [];
    const hit = this.list.map(({ parent, label, frame }, index) => {
      if (wanted === "") {
        return false;
      }
      const name = (ends[parent] ?? "") + plain(label);
      ends[index] = `${name}/`.slice(-wanted.length);
      return name.includes(wanted) || (frame === true && name.endsWith(method));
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

/**
 * @param {number[][]} lists of changes, as a state has them
 * @param {number} length
 */
export function addUp(lists, length) {
  const sums = new Float64Array(length);
  for (const changes of lists) {
    for (let i = 0, index = 0; i < changes.length; i += 2) {
      index += changes[i];
      sums[index] += changes[i + 1];
    }
  }
  return sums;
}
