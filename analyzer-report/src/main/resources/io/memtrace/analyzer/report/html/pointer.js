// What a mouse or a finger does on a chart.

/** A press that moves fewer pixels than this is a click, and not a drag. */
export const CLICK_PIXELS = 5;

/**
 * A double click begins as a click, so `doubleClicked` must take that one back.
 * @param {import("uplot")} plot
 * @param {{clicked: (left: number) => void, doubleClicked: () => void}} actions
 */
export function followPointer(plot, { clicked, doubleClicked }) {
  const { over } = plot;
  const leftOf = (/** @type {MouseEvent} */ event) =>
    Math.max(0, Math.min(over.clientWidth, event.clientX - over.getBoundingClientRect().left));
  let pressedAt = NaN;
  over.onpointerdown = (event) => (pressedAt = leftOf(event));
  over.onclick = (event) => {
    if (event.detail === 2) {
      doubleClicked();
    } else if (event.detail < 2 && Math.abs(leftOf(event) - pressedAt) < CLICK_PIXELS) {
      clicked(leftOf(event));
    }
  };

  // uPlot selects a range with the mouse only.
  /** @type {(event: PointerEvent, to: number, done: boolean) => void} */
  const select = (event, to, done) => {
    if (event.pointerType === "touch" && event.isPrimary) {
      const width = Math.abs(to - pressedAt);
      const left = Math.min(to, pressedAt);
      plot.setSelect({ left, width, top: 0, height: over.clientHeight }, done);
    }
  };
  over.onpointermove = (event) => select(event, leftOf(event), false);
  over.onpointerup = (event) => select(event, leftOf(event), true);
  over.onpointercancel = (event) => select(event, pressedAt, false);
}
