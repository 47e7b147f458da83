import { element } from "./dom.js";

/** Those that need a look come first. @type {FleetVerdict[]} */
export const VERDICTS = ["outlier", "growing", "shared-leak", "not-compared", "ordinary"];

/** @param {FleetVerdict} verdict */
export function verdictName(verdict) {
  return verdict.replace("-", " ");
}

/**
 * @param {FleetVerdict} verdict
 * @param {string} text
 */
export function verdictBadge(verdict, text = verdictName(verdict)) {
  return element("span", { class: `badge verdict ${verdict}` }, text);
}
