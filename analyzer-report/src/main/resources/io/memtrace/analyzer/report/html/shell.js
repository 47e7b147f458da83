// What every page does: read its data, follow the theme, and say so if it cannot be shown.

import { byId, element } from "./dom.js";

async function readData() {
  const text = byId("data").textContent ?? "";
  if (text.startsWith("{")) {
    return JSON.parse(text);
  }
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

/** @param {() => void} changed */
export function followTheme(changed) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  const use = (/** @type {boolean} */ dark) => {
    root.classList.toggle("dark", dark);
    changed();
  };
  system.onchange = () => use(system.matches);
  byId("theme").onclick = () => use(!root.classList.contains("dark"));
  use(system.matches);
}

/**
 * @template D
 * @param {(data: D) => void} show
 */
export async function openPage(show) {
  try {
    show(await readData());
  } catch (error) {
    const advice = "It needs a browser from mid-2023 or later, and the whole file.";
    document.body.prepend(
      element("p", { class: "warning" }, `The report cannot be shown. ${advice}`),
    );
    throw error;
  } finally {
    byId("unread").remove();
  }
}
