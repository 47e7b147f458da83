// Users' text only ever reaches the page through these functions, as text nodes or attributes.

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
 * @param {Element} parent
 * @param {(Node | string | false | undefined)[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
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
