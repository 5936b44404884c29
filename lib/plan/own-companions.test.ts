import { expect, test } from "vitest";
import { companionsAmong, judgingRole } from "./own-companions";

test.each([
  ["src/a.ts", "src/a.test.ts", true],
  ["src/a.ts", "src/__tests__/a.tsx", true],
  ["src/a.ts", "src/__snapshots__/a.test.ts.snap", true],
  ["e2e/a.spec.ts", "e2e/a.spec.ts-snapshots/home.png", true],
  ["pkg/a.go", "pkg/a_test.go", true],
  ["shop/cart.py", "tests/test_cart.py", true],
  ["shop/cart.py", "tests/__snapshots__/test_cart.ambr", true],
  ["web/package.json", "pnpm-lock.yaml", true],
  ["go.mod", "go.sum", true],
  ["src/a.ts", "src/b.test.ts", false],
  ["src/a.ts", "src/__snapshots__/b.test.ts.snap", false],
  ["src/a.ts", "src/b.ts", false],
  ["src/a.ts", "package-lock.json", false],
  ["pkg/a.go", "other/a_test.go", false],
  ["package.json", "web/yarn.lock", false],
])("the owner of %s may take %s: %s", (own, path, expected) => {
  expect(companionsAmong([path], [own]).has(path)).toBe(expected);
});

test.each([
  ["web/package.json", "manifest"],
  ["requirements-dev.txt", "manifest"],
  ["tools/verify.sh", "check"],
  ["vitest.config.ts", "check"],
  [".eslintrc.json", "check"],
  ["Makefile", "check"],
  ["tests/conftest.py", "check"],
  ["pkg/a_test.go", "test"],
  ["pkg/testdata/golden.txt", "test"],
  ["src/config.ts", undefined],
  ["go.sum", undefined],
  ["docs/notes.md", undefined],
])("%s judges as: %s", (path, role) => {
  expect(judgingRole(path, ["cd tools && sh ./verify.sh", "go test ./..."])).toBe(role);
});
