import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readPlan } from "../../lib/formats/read-plan";
import { scratch } from "../support/scratch";

const FOLDER = path.resolve(process.env.WAVEGATE_DATA ?? "../shared/data", "impl");
const expected = JSON.parse(readFileSync(`${FOLDER}/expected.json`, "utf8"));
const valid = Object.keys(expected).filter((name) => !expected[name].errors?.length);

/** Writes each file that its brief lists, in whichever repository. A comment, since a scaffold must parse. */
const WORKER = `sed -n '/^## Your files$/,/^## [A-Z]/s/^- //p' | sed 's|\\*|x|g; s|/$|/index|' | while read -r file; do
  [ -d "$file" ] && file="$file/index"
  case $file in *.py) mark='#';; *) mark=//;; esac
  mkdir -p "$(dirname "$file")" && echo "$mark $WAVEGATE_NODE" >> "$file" || exit 1
done`;

test.concurrent.for(valid)(
  "%s runs to the end, and its export reads back",
  async (name, { onTestFinished }) => {
    const project = scratch(undefined, onTestFinished);
    const file = `${FOLDER}/${name}`;
    for (const repo of readPlan(readFileSync(file, "utf8")).plan.repos) {
      const dir = path.join(project.root, path.basename(repo));
      mkdirSync(dir, { recursive: true });
      project.git("clone", "--quiet", ".", dir);
    }

    const status = await project.finish(
      await project.start(file, WORKER, "--check", "test -e README.md"),
    );
    expect(status.state, status.reason).toBe("done");
    const workers = Object.entries(expected[name].owns).filter(([, files]) => files.length > 0);
    for (const [id] of workers)
      expect(status.nodes.find((node) => node.id === id).state, id).toBe("done");

    await project.cli("export", status.run, "-o", "../export.yaml");
    const [original, exported] = await project.json("validate", file, "../export.yaml");
    expect(exported).toMatchObject({ ok: true, waves: original.waves, owns: original.owns });
  },
);
