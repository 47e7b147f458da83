// "Where the rest is". FootprintText.java words it, for the text report too.
import { byId, element, fill } from "./dom.js";

const STACKED_ROLES = ["TRACKED", "HEAP", "JVM", "REST"];

/** @param {Process} process */
export function showRest({ rest }) {
  byId("rest").hidden = rest.limits === "" && rest.sheets.length === 0;
  const notes = element(
    "div",
    { class: "explanation" },
    element("p", {}, rest.limits),
    ...rest.notes.map((note) => element("p", { class: "hint" }, note)),
  );
  fill(
    byId("rest"),
    element("h2", {}, "Where the rest is"),
    element("div", { class: "columns" }, ...rest.sheets.map(drawSheet), notes),
  );
}

/** @param {Sheet} sheet */
function drawSheet(sheet) {
  const headings = [sheet.title, ...sheet.columns];
  const rows = sheet.rows.map(({ label, role, amounts }) =>
    element(
      "tr",
      { class: role.toLowerCase() },
      element("th", { scope: "row" }, role === "BESIDE" ? `(${label})` : label),
      ...amounts.map(({ text }) => element("td", {}, text)),
    ),
  );
  const head = element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, text)));
  return element(
    "div",
    {},
    drawStack(sheet),
    element("table", { class: "sheet" }, element("thead", {}, head), element("tbody", {}, ...rows)),
  );
}

/**
 * The parts of the highest reading as one bar, and a line at the reading: they can add up to more.
 * @param {Sheet} sheet
 */
function drawStack(sheet) {
  const parts = sheet.rows.filter((row) => STACKED_ROLES.includes(row.role));
  const whole = parts.reduce((sum, row) => sum + row.amounts[0].bytes, 0);
  const [reading] = sheet.rows;
  const share = reading.amounts[0].bytes / Math.max(1, whole);
  return element(
    "div",
    { class: "stack", "aria-hidden": true },
    ...parts
      .filter(({ amounts }) => amounts[0].bytes > 0)
      .map(({ label, role, amounts }) =>
        element("span", {
          class: role.toLowerCase(),
          style: `flex:${amounts[0].bytes / whole}`,
          title: `${label}: ${amounts[0].text}`,
        }),
      ),
    element(
      "i",
      { class: share < 0.5 ? "early" : undefined, style: `left:${100 * share}%` },
      element("b", {}, `${reading.label} ${reading.amounts[0].text}`),
    ),
  );
}
