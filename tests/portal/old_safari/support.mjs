/** What MDN's compatibility data says of the oldest Safari that the portal supports. */
import { createRequire } from "node:module";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const OLDEST = "15.4";

/** @typedef {{path: string, line: number, feature: string}} Use */

/** @param {string} feature A path in the data, such as `api.HTMLElement.inert`. */
export function partsOf(feature) {
  return Object.keys(entryOf(feature) ?? {}).filter((name) => name !== "__compat");
}

/**
 * Whether a Mac or an iPad lacks it. What the data does not know of is not lacked.
 * @param {string} feature @param {string[]} prefixes Those that it is also written with.
 */
export function isLacked(feature, prefixes = []) {
  const support = entryOf(feature)?.__compat?.support;
  if (!support) return false;
  /** @param {any} span */
  const serves = (span) =>
    isReached(span.version_added) &&
    !isReached(span.version_removed) &&
    !span.flags &&
    !span.alternative_name &&
    (!span.prefix || prefixes.includes(span.prefix));
  return [support.safari, support.safari_ios].some((spans) => ![spans].flat().some(serves));
}

/** @param {string} feature */
function entryOf(feature) {
  return feature.split(".").reduce((entry, name) => entry?.[name], mdn);
}

/** @param {string | false | undefined} version */
function isReached(version) {
  if (!version || version === "preview") return false;
  return version.replace("≤", "").localeCompare(OLDEST, "en", { numeric: true }) <= 0;
}
