import { buffer } from "node:stream/consumers";
import { applyPatch } from "diff";
import { execaSync } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../e2e/support/scratch";
import { streamPatch } from "./diff";
import { LARGE_BYTES } from "./large-patch";
import { oneHunk } from "./one-hunk";

test("one hunk turns any text into any other", () => {
  const project = scratch(null);
  const part = fc.constantFrom("a", "b", "\n", "a\n", "+\n", "é\n", `${"x".repeat(40_000)}\n`);
  const text = fc.array(part, { maxLength: 8 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, text, text, (head, removed, added, tail) => {
      fc.pre(removed !== added);
      const [before, after] = [head + removed + tail, head + added + tail];
      project.write({ before, after });
      const hunk = Buffer.concat([...oneHunk(`${project.dir}/before`, `${project.dir}/after`)]);
      expect(applyPatch(before, `--- a\n+++ b\n${hunk}`)).toBe(after);
    }),
    { numRuns: 400 },
  );
});

test("a patch of large files applies, and shows only what changed in them", async () => {
  const large = (word) => `${word.repeat(999)}\n`.repeat(LARGE_BYTES / 1000 + 1);
  const edited = 'an "edited" file*';
  const project = scratch({ [edited]: large("a"), gone: large("b"), moved: large("c") });
  project.git("rm", "--quiet", "gone");
  project.git("mv", "moved", "there");
  project.commit({ [edited]: `${large("a")}more`, added: large("d"), small: "small\n" });
  const repo = { dir: project.dir, gitDir: `${project.dir}/.git` };
  const patch = await buffer(streamPatch(repo, "HEAD~", "HEAD", ""));
  expect(patch.length).toBeLessThan(2.1 * LARGE_BYTES);

  const tree = project.git("rev-parse", "HEAD^{tree}");
  project.git("read-tree", "HEAD~");
  execaSync("git", ["apply", "--cached"], { cwd: project.dir, input: patch });
  expect(project.git("write-tree")).toBe(tree);

  project.commit({ added: `\0${large("d")}` });
  const binary = String(await buffer(streamPatch(repo, "HEAD~", "HEAD", "")));
  expect(binary).toMatch(/^Binary files a\/added and b\/added differ\n$/m);
});
