import { button, element, fill } from "./dom.js";
import { count } from "./units.js";

/**
 * @template R
 * @typedef {object} ListingColumn
 * @property {string} name
 * @property {(row: R) => number | string} value what it sorts by; a text is aligned left
 * @property {(row: R) => Node | string} [cell] what it shows, if not the value
 */

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

/**
 * A table that sorts by any column. It shows its first rows, and more on request.
 * @template R
 */
export class Listing {
  /**
   * @param {HTMLElement} place
   * @param {ListingColumn<R>[]} columns
   * @param {number} firstRows
   */
  constructor(place, columns, firstRows) {
    this.place = place;
    this.columns = columns;
    this.firstRows = firstRows;
    this.limit = firstRows;
    /** @type {R[]} */
    this.rows = [];
    /** @type {ListingColumn<R> | undefined} */
    this.by = undefined;
    this.descending = false;
  }

  /** @param {R[]} rows in the order that they have until the reader sorts */
  show(rows) {
    this.rows = rows;
    this.limit = this.firstRows;
    this.draw();
  }

  /** @param {ListingColumn<R>} column */
  isText(column) {
    return typeof column.value(this.rows[0]) === "string";
  }

  sorted() {
    const { by } = this;
    if (!by) {
      return this.rows;
    }
    return this.rows.toSorted((one, other) => {
      const [a, b] = (this.descending ? [other, one] : [one, other]).map(by.value);
      return typeof a === "string" ? NATURAL_ORDER.compare(a, String(b)) : a - Number(b);
    });
  }

  draw() {
    if (this.rows.length === 0) {
      fill(this.place, element("p", { class: "hint" }, "None."));
      return;
    }
    const head = element("tr", {}, ...this.columns.map((column) => this.drawHeading(column)));
    const body = element("tbody");
    for (const row of this.sorted().slice(0, this.limit)) {
      body.append(element("tr", {}, ...this.columns.map((column) => this.drawCell(column, row))));
    }
    const left = this.rows.length - this.limit;
    const more = () => {
      this.limit *= 10;
      this.draw();
    };
    fill(
      this.place,
      element("div", { class: "listing" }, element("table", {}, element("thead", {}, head), body)),
      left > 0 && button({ class: "link more" }, more, `Show more (${count(left)} left)`),
    );
  }

  /**
   * @param {ListingColumn<R>} column
   * @param {R} row
   */
  drawCell(column, row) {
    const content = column.cell ? column.cell(row) : String(column.value(row));
    return element("td", { class: this.isText(column) ? "text" : undefined }, content);
  }

  /** @param {ListingColumn<R>} column */
  drawHeading(column) {
    const sort = () => {
      this.descending = this.by === column ? !this.descending : !this.isText(column);
      this.by = column;
      this.draw();
      /** @type {HTMLElement} */ (this.place.querySelector("[aria-sort] button")).focus();
    };
    const direction = this.descending ? "descending" : "ascending";
    const attributes = {
      scope: "col",
      class: this.isText(column) ? "text" : undefined,
      "aria-sort": this.by === column ? direction : undefined,
    };
    return element("th", attributes, button({}, sort, column.name));
  }
}
