import { byId, element, fieldById, fill } from "./dom.js";
import { Flame } from "./flame.js";
import { showHolders } from "./holders.js";
import { showRest } from "./rest.js";
import { followTheme, openPage } from "./shell.js";
import { showSummary } from "./summary.js";
import { Table } from "./table.js";
import { Timeline } from "./timeline.js";
import { showVerdict } from "./verdict.js";
import { View } from "./view.js";

/**
 * @param {ReportData} data
 * @param {Process} process
 */
function showProcess(data, process) {
  const view = new View(process, data.space, data.metric);
  showSummary(view, data.processes);
  showVerdict(view);
  showHolders(view);
  showRest(process);
  return { view, table: new Table(view), flame: new Flame(view), timeline: new Timeline(view) };
}

/** @param {ReportData} data */
function start(data) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.hidden = false;
  const first = data.processes.findIndex((p) => p.spaces.some(({ name }) => name === data.space));
  let shown = showProcess(data, data.processes[Math.max(0, first)]);
  followTheme(() => shown.view.tell("theme"));

  const choice = fieldById("process");
  choice.hidden = data.processes.length === 1;
  const options = data.processes.map(({ name, origin, fidelity, verdict }, value) => {
    const growing = verdict?.findings.some((finding) => finding.growing);
    const marks = [origin, fidelity === "NOT EXACT" && "not exact", growing && "growing"];
    return element("option", { value }, [name, ...marks.filter(Boolean)].join(" · "));
  });
  fill(choice, ...options);
  choice.value = String(Math.max(0, first));
  choice.onchange = () => {
    shown.timeline.destroy();
    shown = showProcess(data, data.processes[Number(choice.value)]);
  };

  let width = main.clientWidth;
  new ResizeObserver(() => {
    if (main.clientWidth !== width) {
      width = main.clientWidth;
      requestAnimationFrame(() => {
        shown.timeline.resize();
        shown.flame.draw();
      });
    }
  }).observe(main);
  document.onkeydown = (event) => {
    if (event.key === "/" && event.target !== byId("search")) {
      event.preventDefault();
      byId("search").focus();
    }
  };
}

await openPage(start);
