import { button, byId, element, fieldById, fill } from "./dom.js";
import { Listing } from "./listing.js";
import { followTheme, openPage } from "./shell.js";
import { showSpread } from "./spread.js";
import { count, duration, size } from "./units.js";
import { VERDICTS, verdictBadge, verdictName } from "./verdicts.js";

/** @import { ListingColumn } from "./listing.js" */

const MOST_ALARMS = 4;

/**
 * @param {{basis: string, estimated?: boolean}} figure
 * @param {number} bytes
 */
function marked({ basis, estimated }, bytes) {
  return (basis === "at_most" ? "≤" : estimated ? "~" : "") + size(bytes);
}

/**
 * @param {string} title
 * @param {(string | undefined)[]} paragraphs
 */
function folded(title, ...paragraphs) {
  const body = paragraphs.map((text) => element("p", {}, text));
  return element("details", {}, element("summary", {}, title), ...body);
}

/** @param {FleetProcess} process */
function shownFinding(process) {
  return process.verdict_finding ?? process.finding;
}

/** @type {ListingColumn<FleetHolder>[]} */
const HOLDER_COLUMNS = [
  { name: "Holder", value: (h) => h.what, cell: (h) => folded(h.what, h.advice) },
  { name: "Processes", value: (h) => h.processes, cell: (h) => count(h.processes) },
  {
    name: "Growing in",
    value: (h) => h.growing_in,
    cell: (h) =>
      h.growing_in === 0
        ? ""
        : verdictBadge(h.shared_leak ? "shared-leak" : "growing", count(h.growing_in)),
  },
  { name: "In all", value: (h) => h.total, cell: (h) => marked(h, h.total) },
  { name: "Median", value: (h) => h.median, cell: (h) => marked(h, h.median) },
  { name: "Highest", value: (h) => h.highest, cell: (h) => marked(h, h.highest) },
  { name: "Highest in", value: (h) => h.highest_source },
];

/** @type {ListingColumn<FleetProcess>[]} */
const PROCESS_COLUMNS = [
  { name: "Source", value: (p) => p.source },
  { name: "Host", value: (p) => p.host ?? "" },
  {
    name: "Verdict",
    value: (p) => String(VERDICTS.indexOf(p.verdict)),
    cell: (p) =>
      element(
        "span",
        {},
        verdictBadge(p.verdict),
        p.ended === "abruptly" && element("span", { class: "badge totals" }, "stops abruptly"),
        p.warnings.length > 0 && element("span", { class: "badge inexact" }, "has warnings"),
      ),
  },
  { name: "Age", value: (p) => p.age_ns, cell: (p) => duration(p.age_ns) },
  {
    name: "Resident",
    value: (p) => p.resident.last ?? 0,
    cell: (p) => (p.resident.last === undefined ? "" : size(p.resident.last)),
  },
  {
    name: "Finding",
    value: (p) => shownFinding(p)?.what ?? "",
    cell: (p) => {
      const found = shownFinding(p);
      return folded(
        found ? `${marked(found, found.now)} ${found.what}` : "No holder of 1 MiB or more",
        p.summary,
        found?.detail,
        p.verdict_finding?.advice,
        ...p.warnings.map((warning) => warning.message),
      );
    },
  },
];

/**
 * @param {FleetVerdict} verdict
 * @param {(Node | string)[]} lead
 * @param {string} advice
 */
function alarm(verdict, lead, advice) {
  const first = element("p", {}, verdictBadge(verdict), ...lead);
  return element("li", {}, first, element("p", { class: "hint" }, advice));
}

/**
 * @param {FleetData} data
 * @param {(text: string) => void} search
 */
function showAlarms({ outliers, holders, processes }, search) {
  /** Many replicas with one fault must not hide another fault. @type {Map<string, FleetData["outliers"]>} */
  const faults = new Map();
  for (const outlier of outliers) {
    const { cause, space, library, path, site, last_seen, name } = outlier.finding;
    const key = JSON.stringify([cause, space, library, path, site, last_seen, name]);
    faults
      .set(key, faults.get(key) ?? [])
      .get(key)
      ?.push(outlier);
  }
  const odd = [...faults.values()].slice(0, MOST_ALARMS).map((alike) => {
    const { source, finding, median } = alike[0];
    const usual = median === 0 ? "Most others have none." : `The median is ${size(median)}.`;
    const others =
      alike.length > 1 ? ` It also stands out in ${count(alike.length - 1)} more.` : "";
    const lead = [
      button({ class: "link" }, () => search(source), source),
      ` has ${marked(finding, finding.now)}: ${finding.what}. ${usual}${others}`,
    ];
    return alarm("outlier", lead, `${finding.detail ?? ""} ${finding.advice}`);
  });
  const shared = holders
    .filter((holder) => holder.shared_leak)
    .slice(0, MOST_ALARMS)
    .map((holder) => {
      const rate = holder.growth_bytes_per_second
        ? `, by ${size(60 * holder.growth_bytes_per_second)} a minute`
        : "";
      const doubt = holder.maybe_garbage ? " It may be garbage that waits for the collector." : "";
      const lead = `Grows in ${count(holder.growing_in)} of ${count(processes.length)} processes${rate}: ${holder.what}.${doubt}`;
      return alarm("shared-leak", [lead], holder.advice);
    });
  const all = button({ class: "link" }, () => search("outlier"), "List every outlier");
  fill(byId("alarms"), ...odd, outliers.length > odd.length && element("li", {}, all), ...shared);
}

/**
 * Returns a function that narrows the list to a text.
 * @param {FleetProcess[]} processes
 */
function showProcesses(processes) {
  const ranked = processes.toSorted(
    (a, b) =>
      VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict) ||
      (b.resident.last ?? 0) - (a.resident.last ?? 0),
  );
  const listing = new Listing(byId("replicas"), PROCESS_COLUMNS, 20);
  const field = fieldById("search");
  const narrow = () => {
    const wanted = field.value.trim().toLowerCase();
    const matches = (/** @type {FleetProcess} */ p) =>
      [p.source, p.host, verdictName(p.verdict), p.ended, shownFinding(p)?.what].some((text) =>
        text?.toLowerCase().includes(wanted),
      );
    listing.show(ranked.filter(matches));
  };
  field.oninput = narrow;
  narrow();
  return (/** @type {string} */ text) => {
    field.value = text;
    narrow();
    field.focus();
  };
}

/** @param {FleetData} data */
function showFleet(data) {
  /** @type {HTMLElement} */ (document.querySelector("main")).hidden = false;
  followTheme(() => {});
  fill(byId("headline"), data.summary);
  fill(byId("rule"), data.outlier_rule);
  const search = showProcesses(data.processes);
  showAlarms(data, search);
  showSpread(data, (process) => search(process.source));
  new Listing(byId("fleet-holders"), HOLDER_COLUMNS, 10).show(data.holders);
  byId("skips").hidden = data.skipped.length === 0;
  /** @type {ListingColumn<FleetData["skipped"][0]>[]} */
  const columns = [
    { name: "Source", value: (each) => each.source },
    { name: "Reason", value: (each) => each.reason },
  ];
  new Listing(byId("skipped"), columns, 10).show(data.skipped);
}

await openPage(showFleet);
