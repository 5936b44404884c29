import type { Contract } from "../plan/contracts";
import { readApproved } from "./approved";
import type { Declaration } from "./declaration";
import { find, type Tree } from "./find";
import { plain, syntaxErrorIn } from "./parse";
import { closest } from "./standing";

/**
 * The contract's code with the declarations of these names as the tree has them, and without those
 * that it lacks. `null` if the result would not read back as that.
 */
export async function rewritten(
  contract: Contract,
  names: string[],
  tree: Tree,
): Promise<string | null> {
  // A scaffold must still build, and in most languages an empty body does not.
  const stubbed =
    contract.kind === "scaffold" && (await rewrite(contract, names, tree, withBodies));
  if (stubbed && (await syntaxErrorIn(contract.path, stubbed)) === undefined) return stubbed;
  return rewrite(contract, names, tree, ({ text }) => text);
}

/** The actual signatures, around the bodies that the plan gave their namesakes. */
function withBodies(actual: Declaration, approved: Declaration): string {
  return actual.bodies.reduceRight((text, { of, stub: [from, to] }) => {
    const body = approved.bodies.find((one) => one.of === of);
    return body ? text.slice(0, from) + body.text + text.slice(to) : text;
  }, actual.text);
}

async function rewrite(
  contract: Contract,
  names: string[],
  tree: Tree,
  textOf: (actual: Declaration, approved: Declaration) => string,
): Promise<string | null> {
  const before = await readApproved(contract);
  const lines = plain(contract.code).split("\n");
  const done = new Set<number>();
  for (const approved of before.declarations.toSorted((a, b) => b.rows[0] - a.rows[0])) {
    const found = await find(tree, contract.path, approved);
    const isAccepted = names.includes(approved.name) && found.state !== "holds";
    const actual = closest(before, approved, found);
    const [first, last] = approved.rows;
    if (!isAccepted || done.has(first)) continue;
    done.add(first);

    const [, margin = "", rest = ""] = /^(\s*)(.*)/.exec(lines[first] ?? "") ?? [];
    // In one of Go's groups, the keyword stands before the bracket.
    const keyword = /^(type|const|var) /.exec(approved.text)?.[0] ?? "";
    const isGrouped = contract.path.endsWith(".go") && margin !== "" && !rest.startsWith(keyword);
    const replacement = actual
      .map((one) => textOf(one, approved))
      .flatMap((text) => (isGrouped ? text.replace(/^(type|const|var) /, "") : text).split("\n"))
      .map((line) => line && margin + line);
    lines.splice(first, last - first + 1, ...replacement);
  }

  const code = lines.join("\n");
  const after = (await readApproved({ ...contract, code })).declarations;
  for (const one of after.filter(({ name }) => names.includes(name))) {
    if ((await find(tree, contract.path, one)).state !== "holds") return null;
  }
  const isLost = ({ name }: { name: string }): boolean =>
    !names.includes(name) && !after.some((one) => one.name === name);
  return before.declarations.some(isLost) ? null : code;
}
