// Users' text only ever reaches the page through these functions, as text nodes or attributes.

const SPACE_BEFORE_UNIT = /(?<=\d) (?=([KMGTPE]iB|B|bytes?|[mµ]?s|min|h)\b)/g;

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {(Node | string | false | undefined)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) {
      made.setAttribute(name, String(value));
    }
  }
  fill(made, ...children);
  return made;
}

/**
 * In a text, a figure and its unit stay on one line.
 * @param {Element} parent
 * @param {(Node | string | false | undefined)[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(
    ...children
      .filter((child) => child !== false && child !== undefined)
      .map((c) => (typeof c === "string" ? c.replace(SPACE_BEFORE_UNIT, "\u00a0") : c)),
  );
}

/**
 * A path or a stack frame. If it does not fit it loses its start, since its end says most.
 * @param {string} text
 */
export function tail(text) {
  return element("span", { class: "tail" }, element("bdi", {}, text));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function fieldById(id) {
  return /** @type {HTMLSelectElement | HTMLInputElement} */ (byId(id));
}

/**
 * @param {Record<string, string | number | boolean | undefined>} attributes
 * @param {() => void} action
 * @param {(Node | string | false | undefined)[]} children
 */
export function button(attributes, action, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.onclick = action;
  return made;
}

/**
 * Runs the action for a key that was pressed alone, in place of what the browser would do.
 * @param {KeyboardEvent} event
 * @param {Partial<Record<string, () => unknown>>} actions
 */
export function onKey(event, actions) {
  const action = actions[event.key];
  if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
}

/**
 * The present value of one of the theme's colours, for a canvas.
 * @param {string} name
 */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}
