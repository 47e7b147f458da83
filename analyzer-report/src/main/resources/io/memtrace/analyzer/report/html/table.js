import { columnsOf } from "./columns.js";
import { button, byId, element, fill, onKey, tail } from "./dom.js";
import { Paths } from "./paths.js";
import { count } from "./units.js";
import { growingBadge } from "./verdict.js";

/** @import { View } from "./view.js" */
/** @typedef {{index: number, level: number, more?: number}} Row with `more`, an offer of further children */

const BY_LABEL = "Path";
const LABEL_ORDER = new Intl.Collator("en", { numeric: true });
const FIRST_CHILDREN = 12;
const OPENING_ROWS = 24;
const OPENING_ROWS_OF_SEARCH = 48;
const DEEPEST_INDENT = 24;

/** The tree table. Only open rows are in the page, so its size does not depend on the paths. */
export class Table {
  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.columns = columnsOf(view);
    this.order = { by: "", descending: true };
    /** What grows comes first, until the reader sorts. */
    this.growingFirst = true;
    /** How many children each open path shows. @type {Map<number, number>} */
    this.open = new Map();
    /** @type {Map<number, number[]>} */
    this.sorted = new Map();
    /** @type {boolean[]} */
    this.wanted = [];
    view.follow(["space", "search"], () => this.reset());
  }

  reset() {
    const { paths, found, space } = this.view;
    this.columns = columnsOf(this.view);
    const names = [BY_LABEL, ...this.columns.map((each) => each.name)];
    if (!names.includes(this.order.by)) {
      const by = names.find((name) => ["Peak", "Highest", "Still held"].includes(name)) ?? names[1];
      this.order = { by: by ?? BY_LABEL, descending: true };
    }
    /** @type {boolean[]} */
    const underHit = [];
    this.wanted = paths.list.map(({ parent }, index) => {
      underHit[index] = found.hit[index] || (parent !== Paths.TOP && underHit[parent]);
      return found.text === "" || found.leads[index] || underHit[index];
    });
    this.sorted.clear();
    this.openFirstRows();
    fill(byId("table-title"), space ? `Paths in ${space.name}` : "Paths");
    this.draw();
  }

  /** Opens level after level while there is room, or the ways to what a search found. */
  openFirstRows() {
    const { found, paths } = this.view;
    const searching = found.text !== "";
    this.open.clear();
    const waiting = [Paths.TOP];
    let room = searching ? OPENING_ROWS_OF_SEARCH : OPENING_ROWS;
    while (waiting.length > 0 && room > 0) {
      const index = waiting.shift() ?? Paths.TOP;
      const shown = this.children(index).slice(0, FIRST_CHILDREN);
      const worthIt = shown.some((c) => (searching ? found.leads[c] : !paths.list[c].frame));
      if (worthIt) {
        this.open.set(index, FIRST_CHILDREN);
        waiting.splice(searching ? 0 : waiting.length, 0, ...shown);
        room -= shown.length;
      }
    }
  }

  /** @param {number} parent */
  children(parent) {
    let children = this.sorted.get(parent);
    if (!children) {
      const { list } = this.view.paths;
      const by = this.columns.find((each) => each.name === this.order.by);
      /** @type {(a: number, b: number) => number} */
      const rising = by
        ? (a, b) => by.value(list[a]) - by.value(list[b])
        : (a, b) => LABEL_ORDER.compare(list[a].label, list[b].label);
      children = this.view.paths.children(parent).filter((index) => this.wanted[index]);
      children.sort((a, b) => (this.order.descending ? rising(b, a) : rising(a, b)));
      if (this.growingFirst) {
        const grows = (/** @type {number} */ index) => Number(this.view.grows(index, false));
        children.sort((a, b) => grows(b) - grows(a));
      }
      this.sorted.set(parent, children);
    }
    return children;
  }

  /**
   * @param {number} parent
   * @param {number} level
   * @param {Row[]} rows
   */
  list(parent, level, rows) {
    const limit = this.open.get(parent) ?? 0;
    const children = limit > 0 ? this.children(parent) : [];
    for (const index of children.slice(0, limit)) {
      rows.push({ index, level });
      this.list(index, level + 1, rows);
    }
    if (children.length > limit) {
      rows.push({ index: parent, level, more: children.length - limit });
    }
    return rows;
  }

  /** @param {number} [focused] the row that gets the focus */
  draw(focused) {
    const rows = this.list(Paths.TOP, 1, []);
    const drawn = rows.map((row, place) => this.drawRow(row, place, place === (focused ?? 0)));
    const headings = [{ name: BY_LABEL, meaning: "Sort by label" }, ...this.columns];
    const body = element("tbody");
    drawn.forEach((row) => body.append(row));
    const head = element("tr", {}, ...headings.map((each) => this.drawHeading(each)));
    fill(byId("tree"), rows.length > 0 && element("thead", {}, head), body);
    const { text } = this.view.found;
    fill(
      byId("table-note"),
      text !== "" && (rows.length > 0 ? `Only paths with “${text}”. ` : `No path has “${text}”.`),
      text === "" && rows.length === 0 && "No scope and no allocation in this time.",
      body.querySelector(".estimate") !== null && "~ An estimate, from sampled allocations. ",
      body.querySelector(".partial") !== null &&
        "~ Only some calls were read. The setting memtrace.Reading#blocks=all reads them all.",
    );
    if (focused !== undefined) {
      drawn[focused]?.focus();
    }
  }

  /** @param {{name: string, meaning: string}} heading */
  drawHeading({ name, meaning }) {
    const chosen = this.order.by === name;
    const sort = () => {
      this.order = { by: name, descending: chosen ? !this.order.descending : name !== BY_LABEL };
      this.growingFirst = false;
      this.sorted.clear();
      this.draw();
      /** @type {HTMLElement} */ (byId("tree").querySelector("[aria-sort] button")).focus();
    };
    const direction = this.order.descending ? "descending" : "ascending";
    const attributes = { scope: "col", "aria-sort": chosen ? direction : undefined };
    return element("th", attributes, button({ title: meaning }, sort, name));
  }

  /**
   * @param {Row} row
   * @param {number} place
   * @param {boolean} tabStop
   */
  drawRow({ index, level, more }, place, tabStop) {
    const path = this.view.paths.list[index];
    const parent = !more && this.view.paths.children(index).some((child) => this.wanted[child]);
    const open = this.open.has(index);
    const kind = more ? "more" : this.view.found.hit[index] ? "hit" : path.frame ? "frame" : "";
    const label = more ? `Show more (${count(more)} left)` : path.label;
    const indent = `--level:${Math.min(DEEPEST_INDENT, level - 1)}`;
    const drawn = element(
      "tr",
      {
        class: kind,
        tabindex: tabStop ? 0 : -1,
        "aria-level": level,
        "aria-expanded": parent ? open : undefined,
      },
      element(
        "th",
        { scope: "row", style: indent, title: label },
        element(
          "div",
          {},
          path?.frame && !more ? tail(label) : element("span", {}, label),
          !more && this.view.grows(index, false) && growingBadge(),
        ),
      ),
      ...this.columns.map((each) => {
        const text = more || each.value(path) === 0 ? "" : each.text(path);
        const partial = text.startsWith("~") ? (each.perSpace ? "estimate" : "partial") : undefined;
        return element("td", { class: partial, title: text && each.exact?.(path) }, text);
      }),
    );
    const toggle = () => {
      if (more) {
        this.open.set(index, 4 * (this.open.get(index) ?? 0));
      } else if (parent && !this.open.delete(index)) {
        this.openChain(index);
      }
      this.draw(place);
    };
    const move = (/** @type {(rows: HTMLElement[]) => HTMLElement | undefined} */ find) => () =>
      find([.../** @type {HTMLTableSectionElement} */ (drawn.parentElement).rows])?.focus();
    const toParent = move((rows) =>
      rows.slice(0, place).findLast((r) => Number(r.ariaLevel) < level),
    );
    drawn.onclick = () => (more || parent) && toggle();
    drawn.onkeydown = (event) =>
      onKey(event, {
        Enter: toggle,
        " ": toggle,
        ArrowUp: move((rows) => rows[place - 1]),
        ArrowDown: move((rows) => rows[place + 1]),
        Home: move((rows) => rows[0]),
        End: move((rows) => rows.at(-1)),
        ArrowRight: parent && open ? move((rows) => rows[place + 1]) : toggle,
        ArrowLeft: parent && open ? toggle : toParent,
      });
    return drawn;
  }

  /**
   * Opens a path, and goes on through only children, which is what most of a call stack is.
   * @param {number} index
   */
  openChain(index) {
    this.open.set(index, FIRST_CHILDREN);
    const children = this.children(index);
    if (children.length === 1) {
      this.openChain(children[0]);
    }
  }
}
