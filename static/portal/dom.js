/** Finding and making elements. Text is always set as text, never as markup. */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [type]
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/** @param {string} selector @returns {HTMLElement[]} */
export function findAll(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}

/** @param {string} name */
export function playerLink(name, account = name) {
  return html("a", { class: "name", href: `/players/${encodeURIComponent(account)}/` }, name);
}

/** For a sentence. The word is the same in all the portal's languages. @param {string} name @param {boolean} [isBot] */
export const withBotMark = (name, isBot) => (isBot ? `${name} (bot)` : name);

/** Leaves unchanged text alone, so that it is not read out again. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {string} selector @param {(event: MouseEvent) => void} action */
export function onClick(selector, action) {
  for (const button of findAll(selector)) button.addEventListener("click", action);
}

/**
 * Chrome takes a quick drag for a fling even where nothing scrolls, and spends the next tap on stopping it.
 * @param {HTMLElement} element @param {() => unknown} isDragging
 */
export function preventFlings(element, isDragging) {
  element.addEventListener("touchmove", (event) => isDragging() && event.preventDefault(), {
    passive: false,
  });
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
