import { readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { test } from "vitest";
import { configsAndChoices, expectAgreement, served } from "../draft/agreement";

const FOLDER = path.resolve(process.env.WAVEGATE_DATA ?? "../shared/data", "impl");
const expected = JSON.parse(readFileSync(`${FOLDER}/expected.json`, "utf8"));
const readable = Object.keys(expected).filter((name) => !expected[name].errors?.includes("SYNTAX"));

test.each(readable)("home, the review, draw and a dry run agree on %s", async (name) => {
  const project = await served({ "plan.yaml": readFileSync(`${FOLDER}/${name}`, "utf8") });
  const agrees = async (given) => void (await expectAgreement(project, "plan.yaml", given));
  const seed = readable.indexOf(name);
  await fc.assert(fc.asyncProperty(configsAndChoices, agrees), {
    numRuns: 1,
    seed,
    endOnFailure: true,
  });
});
