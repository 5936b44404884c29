import { expect, it } from "vitest";
import { readPlan } from "../formats/read-plan";
import { likelyStrays } from "./likely-strays";

/** Each row is "agent wave file [action]". */
function warnings(rows: string[], files: string[]): string[] {
  const table = rows
    .map((row) => row.split(" "))
    .map(([agent, wave, file, action]) => ({ agent, wave: Number(wave), file, action }));
  const waves = [1, 2].map((number) => ({
    number,
    agents: [...new Set(table.filter(({ wave }) => wave === number).map(({ agent }) => agent))].map(
      (id) => ({ id }),
    ),
  }));
  const { plan } = readPlan(
    JSON.stringify({
      title: "T",
      feature_slug: "t",
      verdict: "SUITABLE",
      file_ownership: table,
      waves,
    }),
  );
  return likelyStrays(plan!, { ".": new Set(files) }).map(
    ({ code, node, fix }) => `${code} ${node} ${fix?.path ?? "-"}`,
  );
}

it("offers the existing test of an owned source, unless the wave owns it", () => {
  const files = ["a.ts", "a.spec.ts", "b.py", "tests/test_b.py"];
  expect(warnings(["A 1 a.ts", "B 1 b.py"], files)).toEqual([
    "TEST-UNOWNED A a.spec.ts",
    "TEST-UNOWNED B tests/test_b.py",
  ]);
  expect(warnings(["A 1 a.ts", "B 1 a.spec.ts"], files)).toEqual([]);
});

it("offers a test that does not exist only where that is the convention", () => {
  expect(warnings(["A 1 new.ts"], ["a.ts", "b.ts"])).toEqual([]);
  expect(warnings(["A 1 new.ts"], ["a.ts", "a.spec.ts", "b.ts", "b.spec.ts"])).toEqual([
    "TEST-UNOWNED A new.spec.ts",
  ]);
  expect(warnings(["A 1 new.go"], [])).toEqual(["TEST-UNOWNED A new_test.go"]);
});

it("offers a manifest's lockfile, unless that would make an overlap", () => {
  const files = ["web/package.json", "yarn.lock"];
  expect(warnings(["A 1 web/package.json"], files)).toEqual(["LOCKFILE-UNOWNED A yarn.lock"]);
  expect(warnings(["A 1 web/package.json", "B 1 yarn.lock"], files)).toEqual([
    "LOCKFILE-UNOWNED A -",
  ]);
});

it("compares actions with the repository as earlier waves will leave it", () => {
  expect(warnings(["A 1 here.md new", "B 1 gone.md modify"], ["here.md"])).toEqual([
    "FILE-EXISTS A -",
    "FILE-MISSING B -",
  ]);
  expect(warnings(["A 1 x.md new", "B 2 x.md modify"], [])).toEqual([]);
});

it.each([
  ["packages/p/src/$.ts", "packages/p/test/$.test.ts"],
  ["packages/p/src/prompts/$.ts", "packages/p/test/prompts/$.test.ts"],
  ["src/pkg/$.py", "tests/test_pkg/test_$.py"],
  ["pkg/deep/$.py", "tests/unit/$_test.py"],
  ["src/ui/$.tsx", "src/ui/__tests__/$.tsx"],
  ["core/src/main/java/x/$.java", "core/src/test/java/x/$Test.java"],
  ["app/models/$.rb", "spec/models/$_spec.rb"],
  ["src/$.vue", "src/$.spec.ts"],
])("learns that the test of %s is %s", (source, test) => {
  const pair = (name) => [source, test].map((form) => form.split("$").join(name));
  const files = ["one", "two"].flatMap(pair);
  for (const [owned, expected] of ["one", "new"].map(pair)) {
    expect(warnings([`A 1 ${owned}`], files)).toEqual([`TEST-UNOWNED A ${expected}`]);
  }
});

it("follows the nearest package's habit, and pairs nothing across packages", () => {
  const files = ["x", "y", "z"].flatMap((name) => [`a/src/${name}.ts`, `a/test/${name}.test.ts`]);
  files.push("b/src/p.ts", "b/src/p.spec.ts", "b/src/q.ts", "b/src/q.spec.ts", "b/src/x.ts");
  expect(warnings(["A 1 b/src/x.ts", "B 1 a/src/w.ts"], files)).toEqual([
    "TEST-UNOWNED A b/src/x.spec.ts",
    "TEST-UNOWNED B a/test/w.test.ts",
  ]);
  expect(warnings(["A 1 a/src/w.ts", "A 1 a/src/w.test.ts"], files)).toEqual([]);
});
