/** Reads the API's OpenAPI document on standard input, and prints the types of the pages' frames. */
import { readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const FRAMES = ["MatchState", "PuzzleState", "EventState", "Me"];

// pydantic gives every field a title, and each would become a type of that name.
const { components } = JSON.parse(readFileSync(0, "utf8"), (key, value) =>
  key === "title" && typeof value === "string" ? undefined : value,
);
const anyOf = FRAMES.map((name) => ({ $ref: `#/definitions/${name}` }));
const definitions = JSON.parse(
  JSON.stringify(components.schemas).replaceAll("#/components/schemas/", "#/definitions/"),
);

process.stdout.write(
  await compile({ anyOf, definitions }, "Frame", {
    additionalProperties: false,
    bannerComment: "// Made from the API's schemas by `make frame-types`. Do not edit it.",
    style: { printWidth: 100 },
  }),
);
