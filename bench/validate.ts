import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { Project } from "../e2e/support/project";
import { execa } from "execa";
import { duration, median, ratio, repeat, timed, type Figure } from "./measure";

const ROUNDS = 9;

/** Parses as leniently as Wavegate does, so that neither side gives up on a file. */
const ONLY_PARSE = `const { parseDocument } = require("yaml");
const read = (file) => parseDocument(require("fs").readFileSync(file, "utf8")).toJS();
console.log(process.argv.slice(1).map(read).length)`;

export async function benchValidate(folder: string): Promise<Figure[]> {
  const files = readdirSync(folder)
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => path.resolve(folder, name));
  const project = new Project();
  const options = { env: project.env, extendEnv: false };
  const rounds = await repeat(ROUNDS, async () => {
    const parsing = await timed(() =>
      execa(process.execPath, ["-e", ONLY_PARSE, ...files], options),
    );
    const validating = await timed(() => project.json("validate", ...files));
    assert.equal(validating.result.length, Number(parsing.result.stdout));
    return { parsing: parsing.ms, validating: validating.ms };
  });
  await project.remove();

  const parsing = median(rounds.map((round) => round.parsing));
  const validating = median(rounds.map((round) => round.validating));
  const value = `${duration(validating)} against ${duration(parsing)} to parse: ${ratio(validating, parsing)}`;
  return [{ name: `validate, ${files.length} plans`, value, met: validating <= 1.5 * parsing }];
}
