import { tmpdir } from "node:os";
import { execaSync } from "execa";
import { TestRunner } from "vitest";
import which from "which";
import { confine } from "../../lib/process/sandbox";

let sandboxWorks;

function skip(reason) {
  TestRunner.getCurrentTest()?.context.skip(reason);
}

/** Skips the current test, and says why, unless each of these programs is installed. */
export function needs(...programs) {
  const missing = programs.find((program) => !which.sync(program, { nothrow: true }));
  if (missing) skip(`${missing} is not on the PATH.`);
}

export function needsSandbox() {
  needs("bwrap");
  const empty = { writable: [], readOnly: [], hidden: [], temp: tmpdir() };
  const [program, ...args] = confine(["true"], "/", empty);
  sandboxWorks ??= !execaSync(program, args, { reject: false }).failed;
  if (!sandboxWorks) skip("bubblewrap cannot start here.");
}

/** Debian's Python comes without the part that puts pip into a virtualenv. */
export function needsPip() {
  needs("python3");
  if (execaSync("python3", ["-c", "import ensurepip"], { reject: false }).failed) {
    skip("python3 has no ensurepip (Debian: python3-venv).");
  }
}
