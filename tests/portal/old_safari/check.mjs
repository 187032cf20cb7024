/** `node check.mjs FOLDER` prints, a line each, what the folder uses and the oldest Safari lacks. */
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { lackedByScripts } from "./scripts.mjs";
import { lackedByStyles } from "./styles.mjs";

const folder = process.argv[2];
const paths = readdirSync(folder, { recursive: true }).map((name) => resolve(folder, name));
const lacked = [
  ...lackedByStyles(paths.filter((path) => path.endsWith(".css"))),
  ...lackedByScripts(paths.filter((path) => path.endsWith(".js"))),
];
for (const { path, line, feature } of lacked) console.log(`${path}:${line}: ${feature}`);
