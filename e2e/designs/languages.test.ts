import { afterAll, beforeAll, expect, test } from "vitest";
import which from "which";
import { Project } from "../support/project";
import { nodeOf } from "../support/scratch";
import { design, lines, row, shared, step, STEPS, wave, worker } from "./design";

/** `effect` notes the step's argument in the shared folder. `print` gives it under a key. */
const LANGUAGES = {
  shell: {
    command: "bash FILE.sh",
    effect: 'echo "ran $1" >> "$SHARED/effects-shell"',
    print: (key) => `echo "{\\"${key}\\": \\"$1\\"}"`,
  },
  powershell: {
    command: "pwsh -NoProfile -File FILE.ps1",
    effect: 'Add-Content "$env:SHARED/effects-powershell" "ran $($args[0])"',
    print: (key) => `@{ ${key} = $args[0] } | ConvertTo-Json`,
  },
  ruby: {
    command: "ruby FILE.rb",
    effect: 'BEGIN { File.write("#{ENV["SHARED"]}/effects-ruby", "ran #{ARGV[0]}\\n", mode: "a") }',
    print: (key) => `require "json"\nputs({ ${key}: ARGV[0] }.to_json)`,
  },
  node: {
    command: "node FILE.mjs",
    effect:
      'import fs from "node:fs";\nfs.appendFileSync(`${process.env.SHARED}/effects-node`, `ran ${process.argv[2]}\\n`);',
    print: (key) => `console.log(JSON.stringify({ ${key}: process.argv[2] }));`,
  },
  python: {
    command: "python3 FILE.py",
    effect:
      'import json, os, sys\nprint("ran", *sys.argv[1:], file=open(os.environ["SHARED"] + "/effects-python", "a"))',
    print: (key) => `print(json.dumps({"${key}": sys.argv[1]}))`,
  },
};

const commandOf = (runtime) => LANGUAGES[runtime].command.replace("FILE", `${STEPS}/${runtime}`);
const interpreterOf = (runtime) => commandOf(runtime).split(" ")[0];
const soundOf = (runtime) => `${LANGUAGES[runtime].effect}\n${LANGUAGES[runtime].print("word")}\n`;
const INSTALLED = Object.keys(LANGUAGES).filter((runtime) =>
  which.sync(interpreterOf(runtime), { nothrow: true }),
);

let project, done, effectsAtGate;

// One run has a step in each language. The hashes know no language, and have a test of their own.
beforeAll(async () => {
  project = new Project();
  for (const runtime of INSTALLED) {
    const { effect, print } = LANGUAGES[runtime];
    project.write({
      [`../shared/${runtime}-1`]: `${effect}\nif (\n`,
      [`../shared/${runtime}-2`]: `${effect}\n${print("other")}\n`,
      [`../shared/${runtime}-3`]: soundOf(runtime),
    });
  }
  const author = worker({
    "author:*": `cp "$SHARED/$WAVEGATE_NODE-$WAVEGATE_ATTEMPT" "$file"
      cp "$SHARED/brief-$me" "$SHARED/told-$WAVEGATE_NODE-$WAVEGATE_ATTEMPT"`,
  });
  const steps = INSTALLED.map((one) => step(one, one, commandOf(one), { retries: 2 }));
  const gate = await project.start(design(project, [...wave(row("a")), ...steps]), author);
  expect(gate.state, gate.reason).toBe("awaiting-continue");
  effectsAtGate = new Map(INSTALLED.map((one) => [one, lines(project, `effects-${one}`)]));
  done = await project.json("continue", gate.run);
}, 180_000);

afterAll(() => project.remove());

test.for(Object.keys(LANGUAGES))("a %s step runs only as it was verified", (runtime, { skip }) => {
  skip(!INSTALLED.includes(runtime), `${interpreterOf(runtime)} is not on the PATH.`);

  // Two faulty versions go back to an author, and the syntax check executes none of the three.
  expect(shared(project, `told-${runtime}-2`)).toMatch(/fails its syntax check, with exit [1-9]/);
  expect(shared(project, `told-${runtime}-3`)).toContain("must have required property 'word'");
  expect(effectsAtGate.get(runtime)).toEqual(["ran sample", "ran sample"]);
  expect(project.read(commandOf(runtime).split(" ").at(-1))).toBe(soundOf(runtime));

  expect(done.state, done.reason).toBe("done");
  expect(nodeOf(done, runtime).result).toEqual({ word: "real" });
  expect(lines(project, `effects-${runtime}`)).toEqual(["ran sample", "ran sample", "ran real"]);
  expect(project.git("status", "--porcelain")).toBe("");
  expect(done.checkoutChanges).toEqual([]);
});
