import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { execa } from "execa";
import { duration, timed, type Figure } from "./measure";
import { planOf, repositoryOf } from "./sample";

const MEGABYTES = 200;
const WORKER = `seq -f 'line %.0f of a large file' 1 99999999 | head -c ${MEGABYTES * 2 ** 20} > work/w1-1`;

/** The most memory of any one process that the command started. Needs GNU time. */
export async function benchLargeDiff(): Promise<Figure[]> {
  const project = repositoryOf(10);
  const { run, head, state } = await project.start(planOf(project, 1, 1), WORKER);
  assert.equal(state, "done");
  const measure = async (...command: string[]): Promise<{ mb: number; text: string }> => {
    const { ms } = await timed(() =>
      execa("time", ["-f", "%M", "-o", "../peak", ...command], {
        cwd: project.dir,
        env: project.env,
        extendEnv: false,
        buffer: false,
        stdout: { file: `${project.root}/patch` },
      }),
    );
    assert(statSync(`${project.root}/patch`).size > MEGABYTES * 2 ** 20);
    project.git("read-tree", "main");
    project.git("apply", "--cached", "--whitespace=nowarn", "../patch");
    assert.equal(project.git("write-tree"), project.git("rev-parse", `${head}^{tree}`));
    const mb = Math.round(Number(project.read("../peak")) / 1024);
    return { mb, text: `${mb} MB in ${duration(ms)}` };
  };
  const ours = await measure(process.execPath, project.bin, "diff", run);
  const gits = await measure("git", "diff", "main", head);
  await project.remove();
  const value = `${ours.text}, against ${gits.text} for git diff`;
  return [{ name: `diff of a ${MEGABYTES} MB file`, value, met: ours.mb < MEGABYTES }];
}
