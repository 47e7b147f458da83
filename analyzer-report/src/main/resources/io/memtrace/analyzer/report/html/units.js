// Numbers for people, rounded as the text report rounds them.

const SIZE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
const GROUPED = new Intl.NumberFormat("en-US");

/** @param {number} value */
function digits(value) {
  return value.toFixed(value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2);
}

/** @param {number} bytes */
export function size(bytes) {
  let value = Math.abs(bytes);
  let unit = 0;
  for (; value >= 1023.5; unit++) {
    value /= 1024;
  }
  return `${bytes < 0 ? "-" : ""}${unit === 0 ? value : digits(value)} ${SIZE_UNITS[unit]}`;
}

/** @param {number} number */
export function count(number) {
  return GROUPED.format(number);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} nanos */
export function duration(nanos) {
  const seconds = nanos / 1e9;
  if (seconds >= 120) {
    return seconds >= 7200 ? `${digits(seconds / 3600)} h` : `${digits(seconds / 60)} min`;
  } else if (seconds >= 0.9995) {
    return `${digits(seconds)} s`;
  }
  return nanos >= 999_500 ? `${digits(nanos / 1e6)} ms` : `${digits(nanos / 1e3)} µs`;
}

/**
 * A time from the start: "1.250 s", or "2:05:01.250" in a long recording.
 * @param {number} nanos
 * @param {number} decimals
 */
export function offset(nanos, decimals) {
  const seconds = (nanos / 1e9).toFixed(decimals);
  const whole = Math.floor(Number(seconds));
  if (whole < 120) {
    return `${seconds} s`;
  }
  const two = (/** @type {number} */ part) => String(Math.floor(part)).padStart(2, "0");
  const fraction = decimals > 0 ? seconds.slice(-decimals - 1) : "";
  return `${Math.floor(whole / 3600)}:${two((whole / 60) % 60)}:${two(whole % 60)}${fraction}`;
}

/**
 * The time of day, as the other reports write it and as --from and --to read it.
 * @param {Process} process
 * @param {number} nanos
 */
export function clock(process, nanos) {
  const millis = Math.floor((process.startNanosOfMilli + nanos) / 1e6);
  return new Date(Date.parse(process.start) + millis).toISOString();
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  return share > 0 && share < 0.05 ? "<0.1%" : `${share.toFixed(1)}%`;
}
