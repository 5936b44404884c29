import { expect, test } from "vitest";
import which from "which";
import { nodeOf, scratch } from "../support/scratch";
import { design, lines, row, shared, step, STEPS, wave, worker } from "./design";

/** `effect` notes the step's argument in the shared folder. `print` gives it under a key. */
const LANGUAGES = {
  shell: {
    command: "bash FILE.sh",
    effect: 'echo "ran $1" >> "$SHARED/effects"',
    print: (key) => `echo "{\\"${key}\\": \\"$1\\"}"`,
  },
  powershell: {
    command: "pwsh -NoProfile -File FILE.ps1",
    effect: 'Add-Content "$env:SHARED/effects" "ran $($args[0])"',
    print: (key) => `@{ ${key} = $args[0] } | ConvertTo-Json`,
  },
  ruby: {
    command: "ruby FILE.rb",
    effect: 'BEGIN { File.write("#{ENV["SHARED"]}/effects", "ran #{ARGV[0]}\\n", mode: "a") }',
    print: (key) => `require "json"\nputs({ ${key}: ARGV[0] }.to_json)`,
  },
  node: {
    command: "node FILE.mjs",
    effect:
      'import fs from "node:fs";\nfs.appendFileSync(`${process.env.SHARED}/effects`, `ran ${process.argv[2]}\\n`);',
    print: (key) => `console.log(JSON.stringify({ ${key}: process.argv[2] }));`,
  },
  python: {
    command: "python3 FILE.py",
    effect:
      'import json, os, sys\nprint("ran", *sys.argv[1:], file=open(os.environ["SHARED"] + "/effects", "a"))',
    print: (key) => `print(json.dumps({"${key}": sys.argv[1]}))`,
  },
};

test.for(Object.keys(LANGUAGES))(
  "a %s step runs only as it was verified",
  async (runtime, { skip }) => {
    const { effect, print } = LANGUAGES[runtime];
    const command = LANGUAGES[runtime].command.replace("FILE", `${STEPS}/probe`);
    const [interpreter, file] = [command.split(" ")[0], command.split(" ").at(-1)];
    skip(!which.sync(interpreter, { nothrow: true }), `${interpreter} is not on the PATH.`);

    const project = scratch();
    const sound = `${effect}\n${print("word")}\n`;
    project.write({
      "../shared/version-1": `${effect}\nif (\n`,
      "../shared/version-2": `${effect}\n${print("other")}\n`,
      "../shared/version-3": sound,
    });
    const author = worker({
      "author:*": `cp "$SHARED/version-$(grep -c author "$SHARED/starts" | tr 45 33)" "$file"
        cp "$SHARED/brief-$me" "$SHARED/told-$(grep -c author "$SHARED/starts")"`,
    });
    const start = (purpose) => {
      const nodes = [
        ...wave(row("a")),
        step("probe", runtime, command, { retries: 2 }, { purpose }),
      ];
      return project.start(design(project, nodes), author);
    };

    // Two faulty versions go back to an author, and the syntax check executes none of the three.
    const first = await start("Print the argument.");
    expect(first.state, first.reason).toBe("awaiting-continue");
    expect(shared(project, "told-2")).toMatch(/fails its syntax check, with exit [1-9]/);
    expect(shared(project, "told-3")).toContain("must have required property 'word'");
    expect(lines(project, "effects")).toEqual(["ran sample", "ran sample"]);
    expect(project.read(file)).toBe(sound);

    // The same bytes, verified anew for another contract, no longer serve the first run.
    const second = await start("Print the argument, as it is.");
    const underOldContract = await project.json("continue", first.run);
    expect(underOldContract.reason).toContain("was verified under another contract");

    project.write({ [file]: `${sound}\n` });
    const edited = await project.json("continue", second.run);
    expect(edited).toMatchObject({ state: "blocked", exit: 1 });
    expect(edited.reason).toContain("was edited after it was verified");
    expect(lines(project, "effects")).not.toContain("ran real");

    const rewritten = await project.json("resume", second.run);
    expect(rewritten.state, rewritten.reason).toBe("done");
    expect(nodeOf(rewritten, "probe").result).toEqual({ word: "real" });
    expect(lines(project, "effects").slice(-2)).toEqual(["ran sample", "ran real"]);
    expect(project.git("status", "--porcelain")).toBe("");
    expect(rewritten.checkoutChanges).toEqual([]);
  },
);
