/** The syntax and the APIs that scripts use. Types tell `form.reset` from any other `reset`. */
import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";
import { OLDEST, isLacked, partsOf } from "./support.mjs";

const OPTIONS = { allowJs: true, checkJs: true, lib: ["esnext", "dom"], types: [] };

/** @param {string[]} paths @returns {Generator<import("./support.mjs").Use>} */
export function* lackedByScripts(paths) {
  const api = new API();
  const program = api.createProgram(paths, OPTIONS);
  const { checker } = program.getProject();
  for (const path of paths) {
    yield* lackedSyntax(path);
    const file = program.getSourceFile(path);
    for (const node of descendantsOf(file)) {
      const line = file.text.slice(0, node.end).split("\n").length;
      for (const feature of featuresOf(node, checker))
        if (isLacked(feature)) yield { path, line, feature };
    }
  }
  api.close();
}

/** Whatever esbuild would have to rewrite for that Safari, or could not. @param {string} path */
function lackedSyntax(path) {
  const source = readFileSync(path, "utf8");
  const [written, rewritten] = ["esnext", `safari${OLDEST}`].map((target) => {
    try {
      return transformSync(source, { target, format: "esm" }).code;
    } catch (error) {
      return String(error);
    }
  });
  const changed = written.split("\n").find((line) => !rewritten.includes(line));
  return changed ? [{ path, line: 1, feature: `the syntax of ${changed.trim()}` }] : [];
}

/** @param {any} node @returns {any[]} */
function descendantsOf(node) {
  const found = [node];
  node.forEachChild((child) => void found.push(...descendantsOf(child)));
  return found;
}

/** @param {any} node @param {any} checker @returns {string[]} */
function featuresOf(node, checker) {
  switch (node.kind) {
    case SyntaxKind.Identifier:
      return isOptional(node) ? [] : namesOf(node, checker);
    case SyntaxKind.CallExpression:
      return argumentsOf(node, namesOf(node.expression.name ?? node.expression, checker), checker);
    case SyntaxKind.NewExpression: {
      const { text } = node.expression;
      return argumentsOf(node, [`api.${text}.${text}`], checker);
    }
    default:
      return [];
  }
}

/** `navigator.userActivation?.isActive` is ready to find no `userActivation`. @param {any} name */
function isOptional({ parent }) {
  return parent.parent?.expression === parent && Boolean(parent.parent.questionDotToken);
}

/** Where MDN might file what a name refers to. @param {any} name @param {any} checker */
function namesOf(name, checker) {
  const symbol = checker.getSymbolAtLocation(name);
  if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return [];
  const { text, parent } = name;
  if (parent.kind !== SyntaxKind.PropertyAccessExpression || parent.name !== name)
    return [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`];
  // MDN files a mixin's member under each interface that has it, and TypeScript under the mixin.
  const receiver = checker.getNonNullableType(checker.getTypeAtLocation(parent.expression));
  const owners = [symbol.getParent()?.name, ...lineageOf(receiver, checker)];
  return [
    `api.${parent.expression.text}.${text}_static`,
    `javascript.builtins.${parent.expression.text}.${text}`,
    ...new Set(
      owners.flatMap((owner) => [
        `api.${owner}.${text}`,
        `javascript.builtins.${owner?.replace("Readonly", "")}.${text}`,
      ]),
    ),
  ];
}

/** @param {any} type @param {any} checker @returns {(string | undefined)[]} */
function lineageOf(type, checker) {
  const bases = type.isClassOrInterface() ? checker.getBaseTypes(type) : [];
  return [type.getSymbol()?.name, ...bases.flatMap((base) => lineageOf(base, checker))];
}

/** Parameters and options that came later than their function. @param {any} call @param {string[]} callees @param {any} checker */
function argumentsOf(call, callees, checker) {
  const parts = callees.flatMap((callee) => partsOf(callee).map((part) => [callee, part]));
  if (!parts.length) return [];
  const given = [...(call.arguments ?? [])];
  const parameters = checker.getResolvedSignature(call).getParameters().slice(0, given.length);
  const names = [
    ...parameters.flatMap(({ name }) => [name, `${name}_parameter`]),
    ...given
      .flatMap((argument) => [...(argument.properties ?? [])])
      .map(({ name }) => `options_${name?.text}_parameter`),
  ];
  return parts.filter(([, part]) => names.includes(part)).map((part) => part.join("."));
}
