/** The features that style sheets use, by their names in MDN's data. */
import { readFileSync } from "node:fs";
import { parse, walk } from "css-tree";
import { isLacked, partsOf } from "./support.mjs";

/** Functions are filed alone (`css.types.round`) or under a type (`css.types.color.light-dark`). */
const TYPES = ["css.types", ...partsOf("css.types").map((type) => `css.types.${type}`)];

/** @param {string[]} paths @returns {Generator<import("./support.mjs").Use>} */
export function* lackedByStyles(paths) {
  for (const path of paths) {
    const sheet = parse(readFileSync(path, "utf8"), { positions: true, parseCustomProperty: true });
    const lacked = [];
    walk(sheet, function (node) {
      if (node.type === "Atrule" && node.name === "supports") return walk.skip;
      for (const feature of featuresOf(node, this))
        if (isLacked(feature, prefixesBeside(this.declaration ?? node, this.block)))
          lacked.push({ path, line: node.loc.start.line, feature });
    });
    yield* lacked;
  }
}

/** @param {any} node @param {any} within The nearest rule, declaration and so on around it. */
function featuresOf(node, within) {
  switch (node.type) {
    case "Atrule":
      return [within.rule ? "css.selectors.nesting" : `css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "NestingSelector":
    case "Raw": // All that the parser leaves unread in a valid sheet is a rule nested without `&`.
      return ["css.selectors.nesting"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return within.declaration
        ? [`css.properties.${within.declaration.property}.${node.name}`]
        : [];
    case "Function":
      return TYPES.map((type) => `${type}.${node.name}`);
    case "Dimension":
      return [
        `css.types.length.${/^cq/.test(node.unit) ? "container_query_length_units" : node.unit}`,
      ];
    default:
      return [];
  }
}

/** @param {any} declaration @param {any} block */
function prefixesBeside({ property }, block) {
  return block?.children.some((other) => other.property === `-webkit-${property}`)
    ? ["-webkit-"]
    : [];
}
