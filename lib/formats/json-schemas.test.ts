import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { jsonSchemas } from "./json-schemas";

it.each(Object.entries(jsonSchemas()))(
  "schemas/%s is what scripts/write-schemas.mjs writes",
  (name, schema) => {
    const published = readFileSync(new URL(`../../schemas/${name}`, import.meta.url), "utf8");
    expect(JSON.parse(published)).toEqual(JSON.parse(JSON.stringify(schema)));
  },
);
