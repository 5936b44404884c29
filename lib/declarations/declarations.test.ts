import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SAMPLES } from "../../e2e/support/sample-declarations";
import { readApproved } from "./approved";
import { clashesIn } from "./clashes";
import { parse, syntaxErrorIn, usesAny } from "./parse";
import { rewritten } from "./rewrite";
import { standingsOf } from "./standing";

const parses = new Map();
/** As in a run, a file that several trees share is parsed once. */
function parseOnce(path, text) {
  if (!parses.has(path + text)) parses.set(path + text, parse(path, text));
  return parses.get(path + text);
}

const treeOf = (files) => async () => ({
  paths: Object.keys(files),
  text: async (path) => files[path] ?? null,
  parsed: async (path) => (path in files ? parseOnce(path, files[path]) : null),
});
const given = (path, code, rest = {}) => ({
  ...{ kind: "contract", index: 0, name: "", repo: ".", due: 1, owner: "A", path, code },
  ...rest,
});
const change = (node, before, after) => ({
  node,
  paths: Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]),
  before: treeOf(before),
  after: treeOf(after),
});

async function standing(contracts, before, now, wave = 1, changes = [change("A", before, now)]) {
  const history = { now: treeOf(now), earlier: [treeOf(before)], changes };
  return standingsOf([contracts].flat(), wave, () => history);
}

async function departed(...args: Parameters<typeof standing>) {
  const all = (await standing(...args)).flatMap(({ departures }) => departures);
  return [...new Set(all.map(({ kind, name, by }) => `${kind} ${name} by ${by}`))].sort();
}

describe.each(Object.entries(SAMPLES))("%s", (_, { path, code, edits, comment, added }) => {
  const scaffold = given(path, code, { kind: "scaffold", due: 0 });
  const make = (chosen) => chosen.reduce((text, [from, to]) => text.replace(from, () => to), code);
  const broken = (chosen) =>
    [...new Set(chosen.flatMap(([, , name]) => (name ? `broken ${name} by A` : [])))].sort();

  test("each edit alone is free or breaks just its declaration, and can then be accepted", async () => {
    expect(await syntaxErrorIn(path, code)).toBeUndefined();
    for (const edit of edits.flat()) {
      const now = { [path]: make([edit]) };
      expect(now[path]).not.toBe(code);
      const found = await departed(scaffold, { [path]: code }, now);
      expect.soft(found, edit.join(" → ")).toEqual(broken([edit]));
      // An export that stands apart from its declaration is for a person to amend.
      if (!edit[2] || edit[0] === "{ total }") continue;
      const accepted = await rewritten(scaffold, [edit[2]], await treeOf(now)());
      expect.soft(accepted, edit.join(" → ")).not.toBeNull();
      expect.soft(await departed({ ...scaffold, code: accepted ?? "" }, now, now)).toEqual([]);
    }
  });

  test("any mix of edits, comments, layout and new declarations has no miss and no false alarm", async () => {
    const chosen = fc.tuple(
      ...edits.map((line) => fc.option(fc.constantFrom(...line), { freq: 2 })),
    );
    const noise = fc.record({ crlf: fc.boolean(), bom: fc.boolean(), every: fc.nat(4) });
    const property = fc.asyncProperty(chosen, fc.boolean(), noise, async (all, isFree, how) => {
      const made = all.filter((edit) => edit && !(isFree && edit[2]));
      const lines = `${make(made)}${added}\n`
        .split("\n")
        .map((line, at) => (at % how.every === 0 ? `${line} ${comment} é 😀 f(x) {\n` : line));
      const text = lines.join("\n").replaceAll("\n", how.crlf ? "\r\n" : "\n");
      const now = { [path]: (how.bom ? "\uFEFF" : "") + text };
      expect(await departed(scaffold, { [path]: code }, now)).toEqual(broken(made));
    });
    await fc.assert(property, { seed: 19, numRuns: 60, endOnFailure: true });
  });

  test("deleting the file, or commenting it out, removes everything", async () => {
    for (const now of [{}, { [path]: code.replace(/^/gm, comment) }]) {
      const [{ names, departures }] = await standing(scaffold, { [path]: code }, now);
      const removed = departures.filter(({ kind, actual }) => kind === "broken" && !actual);
      expect([...new Set(removed.map(({ name }) => name))]).toEqual(names);
      expect(names.length).toBeGreaterThan(3);
    }
  });
});

test.each([
  ["p/a.go", "func F(a int) {}", "", "p/b.go", true],
  ["p/a.go", "func F(a int) {}", "", "q/b.go", false],
  ["p/a.go", "func F(a int) {}", "", "p/b_test.go", false],
  ["p/A.java", "class F {}", "", "p/F.java", true],
  ["p/a.ts", "export function F() {}", "", "p/b.ts", false],
  ["p/a.ts", "export function F() {}", 'export { F } from "./b.js";', "p/b.ts", true],
  ["p/a.ts", "export function F() {}", 'export * from "../q";', "q/index.ts", true],
  ["p/a.ts", "export function F() {}", 'import { F } from "@/q/b"; export { F };', "q/b.ts", true],
  ["p/a.ts", "export function F() {}", 'import { F } from "./b";', "p/b.ts", false],
  ["p/a.ts", "export function F() {}", null, "p/a/index.tsx", true],
  ["p/a.py", "def F(): pass", "from .b import F", "p/b.py", true],
  ["p/a.py", "def F(): pass", "from p.b import *", "src/p/b.py", true],
  ["p/a.py", "def F(): pass", "", "p/b.py", false],
  ["src/a.rs", "pub fn F() {}", "pub use crate::b::{G, F};", "src/b/mod.rs", true],
  ["src/a.rs", "pub fn F() {}", "use crate::b::F;", "src/b.rs", false],
  ["src/a.rs", "impl S { pub fn F() {} }", "", "src/a/more.rs", true],
])("in %s, %s leaves %j and moves to %s: free is %s", async (path, code, left, to, isFree) => {
  const now = { ...(left !== null && { [path]: left }), [to]: code };
  const found = await departed(given(path, code), { [path]: code }, now);
  expect(found.length).toBe(isFree ? 0 : 1);
});

// prettier-ignore
test.each([
  ["a.go", "", "func F(a int) error\n\nIt returns:\n- an error (if any)", "func F(a int) error { return nil }", ["F"]],
  ["a.go", "", "```go\nfunc F() {\n  look it up, then return\n}\n```", "func F() {}", ["F"]],
  ["a.go", "", 'CodeA = "a"\nCodeB = "b"', 'const (\nCodeB = "b"\nCodeA = "a"\n)', ["CodeA", "CodeB"]],
  ["a.go", "", 'const C Kind = "c"', 'type Kind string\nconst (\nA Kind = "a"\nC Kind = "c"\n)', ["Kind (constants)"]],
  ["a.go", "", "type I interface {\n  // ... existing methods ...\n  B()\n}", "type I interface {\nA()\nB()\n}", ["I"]],
  ["a.go", "S.N field", "// Before:\nN int\n// After:\nN int64", "type S struct { N int64 }", ["N"]],
  ["a.ts", "", "// Before:\nexport function f(): void\n// After:\nexport function g(): void", "export function g(): void {}", ["g"]],
  ["a.ts", "", "function f(a: A): B { ... }\nconst b = f(a);", "export const f = (a: A): B => a;", ["f"]],
  ["a.ts", "", "export class S {\n  get(id: string): Item\n  ...\n}", "export class S { async get(id: string): Item {} }", ["S"]],
  ["a.tsx", "Props.save", "save: (a: string) => void", "type Props = { id: 1; save(b: string): void }", ["save"]],
  ["a.js", "", "export function f(a: number, b?: string): void", "export function f(a, b = '') {}", ["f"]],
  ["a.py", "", "def f(a: int, b=...) -> str\nReturns the name.", "def f(a: int, b=2) -> str:\n  pass", ["f"]],
  ["a.py", "", "class S:\n    def get(self, id) -> Item\n    def put(self)", "class S:\n  def put(self): pass\n  def get(self, id) -> Item: pass", ["S"]],
  ["a.js", "", "function f(a): Promise<A>", "export async function f(a) {}", ["f"]],
  ["a.ts", "", "export const f = todo;", "export const f = (a: A) => a;", ["f"]],
  ["a.py", "", "class P: ...", "if TYPE_CHECKING:\n  class P: pass", ["P"]],
  ["a.py", "", "def get(self, id)", "class S:\n  def get(self, id): pass", ["get"]],
  ["a.rs", "S::get", "pub fn get(id: &str) -> Item\n\nReads it (once).", "impl S { pub fn get(id: &str) -> Item { x } }", ["get"]],
  ["a.rs", "", "impl S {\n    pub fn a(&self) -> u8\n    pub fn b(\n        x: u8,\n    )\n}", "impl S { pub fn a(&self) -> u8 { 1 } pub fn b(x: u8) {} }", ["S.a", "S.b"]],
  ["S.java", "", "List<Item> find(String id)", "class S { public List<Item> find(String id) { return null; } }", ["find"]],
  ["S.java", "", "public class S {\n  public S(Db db);\n  public void a();\n}", "public class S { public S(Db db) {} public void a() {} }", ["S"]],
])("%s: the contract %j, %j, is read as it was meant", async (path, name, code, actual, names) => {
  const contract = given(path, code, { name });
  const [met] = await standing(contract, {}, { [path]: actual });
  expect(met).toMatchObject({ state: "holding", names });
  expect((await standing(contract, {}, { [path]: "" }))[0].state).toBe("changed");
});

test.each([
  ["a.go", "Query params: repo (string)\nResponse: Tree", "prose"],
  ["a.py", "Returns: something", "prose"],
  ["a.ts", "See the scaffold.", "prose"],
  ["a.ts", "", "prose"],
  ["a.rb", "def f; end", "language"],
])("%s: %j is not checked", async (path, code, unread) => {
  const [found] = await standing(given(path, code), {}, { [path]: "" });
  expect(found).toMatchObject({ state: "not-checked", unread, departures: [] });
});

// prettier-ignore
test.each([
  ["a.go", "type K int\nconst (\nA K = iota\nB\n)", "A K = iota\nB", "B K = iota\nA", false],
  ["a.go", "type K int\nconst (\nA K = iota\nB\n)", "iota", "iota + 1", false],
  ["a.go", "const (\nA = 1 << iota\nB\n)", "\nB", "\n_\nB", false],
  ["a.go", "const (\nA = 1 << iota\nB\n)", "<< iota\nB", "<<iota\n// Next.\nB\nC", true],
  ["a.ts", "export enum K { A, B }", "A, B", "B, A", false],
  ["a.ts", "export enum K { A = 1, B = 2 }", "A = 1, B = 2", "B = 2, A = 1", true],
  ["a.rs", "pub enum K { A, B }", "A, B", "B, A", false],
  ["K.java", "enum K { A, B }", "A, B", "B, A", false],
  ["a.py", "class K(Enum):\n A = auto()\n B = auto()", "A = auto()\n B", "B = auto()\n A", false],
  ["a.py", "@dataclass\nclass P:\n x: int\n y: int", "x: int\n y", "y: int\n x", false],
  ["a.py", "class P(NamedTuple):\n x: int\n y: int", "x: int\n y", "y: int\n x", false],
  ["a.py", "@dataclass(kw_only=True)\nclass P:\n x: int\n y: int", "x: int\n y", "y: int\n x", true],
  ["a.py", "class P(BaseModel):\n x: int\n y: int", "x: int\n y", "y: int\n x", true],
])("%s: in %j, the order %j becomes %j: free is %s", async (path, code, from, to, isFree) => {
  const now = { [path]: code.replace(from, to) };
  const [{ state }] = await standing(given(path, code), { [path]: code }, now);
  expect(state).toBe(isFree ? "holding" : "changed");
});

// prettier-ignore
test.each([
  ["a.go", "F", 'package p\n\n// F counts.\nfunc F(a int) int {\n\tpanic("todo")\n}\n', "a int", "a, b int"],
  ["a.ts", "S", 'export class S {\n  a(): A {\n    panic("todo");\n  }\n  b = (): B => other();\n}\n', "(): B", "(c: C): B"],
  ["a.py", "S", 'class S:\n    def a(self):\n        """Counts."""\n        panic("todo")\n', "self", "self, b"],
])("%s: accepting %s keeps the scaffold's own bodies", async (path, name, code, from, to) => {
  const revised = code.replace(from, to);
  const tree = await treeOf({ [path]: revised.replace('panic("todo")', "work()") })();
  expect(await rewritten(given(path, code, { kind: "scaffold" }), [name], tree)).toBe(revised);
});

test("a Rust contract holds its fields to their types, public or not", async () => {
  const [before, now] = ["u8", "u16"].map((type) => ({ "a.rs": `struct S { a: ${type} }` }));
  expect(await departed(given("a.rs", before["a.rs"]), before, now)).toEqual(["broken S by A"]);
});

test("what cannot be read of a contract is owned up to", async () => {
  const read = await readApproved(given("a.go", "func F()\nfunc G(the usual, and so on!)"));
  expect([read.declarations.length, read.unread]).toEqual([1, "part"]);
});

test("a contract is pending until its owner has finished, and frozen only once it has held", async () => {
  const [old, agreed, other] = ["", "a int", "a, b int"].map((list) => ({
    "a.go": `func F(${list})`,
  }));
  const contract = given("a.go", agreed["a.go"], { due: 2, owner: "B" });
  expect((await standing(contract, old, old))[0].state).toBe("pending");
  expect(await departed(contract, old, old, 2)).toEqual(["differs F by B"]);
  expect(await departed(contract, old, other, 2)).toEqual(["differs F by A"]);
  expect(await departed(contract, agreed, other)).toEqual(["broken F by A"]);
  const byHand = [change("A", old, agreed)];
  expect(await departed(contract, agreed, other, 2, byHand)).toEqual(["broken F by undefined"]);
  const later = given("a.go", other["a.go"], { index: 1 });
  expect(await departed([contract, later], agreed, other)).toEqual([]);
  expect(await departed([contract, later], other, agreed)).toEqual(["broken F by A"]);
  const garbled = { "a.go": "func F(a int, , {{" };
  expect(await departed(contract, agreed, garbled)).toEqual(["unreadable F by A"]);
});

test.each([
  ["p/a.go", "func F() {}", "p/b.go", "var F = 1", ["F"]],
  ["p/a.go", "func (s S) F() {}", "p/b.go", "func (s *S) F() {}", ["S.F"]],
  ["p/A.java", "class H {}", "p/B.java", "enum H {}", ["H"]],
  ["p/a.go", "func F() {}", "p/b_test.go", "func F() {}", ["F"]],
  ["p/a.go", "func (s S) F() {}", "p/b.go", "func (t T) F() {}", []],
  ["p/a.go", "func F() {}", "q/b.go", "func F() {}", []],
  ["p/a.go", "func init() {}\nvar _ = 1", "p/b.go", "func init() {}\nvar _ = 1", []],
  ["p/a_linux.go", "func F() {}", "p/a_windows.go", "func F() {}", []],
  ["p/a.go", "//go:build x\nfunc F() {}", "p/b.go", "//go:build !x\nfunc F() {}", []],
  ["p/a.go", "package p\nfunc F() {}", "p/b_test.go", "package p_test\nfunc F() {}", []],
])("%s with %j beside %s with %j clashes in %j", async (a, ofA, b, ofB, names) => {
  const changes = [change("A", {}, { [a]: ofA }), change("B", {}, { [b]: ofB })];
  const clashes = await clashesIn({ now: treeOf({ [a]: ofA, [b]: ofB }), changes });
  const by = [
    { node: "A", path: a },
    { node: "B", path: b },
  ];
  expect(clashes).toEqual(names.map((name) => ({ name, by })));
});

test("a use is in code, not in a comment, a string or a longer name", async () => {
  const unused = '\n\n// é😀 load()\nconst a = "load"; reload(); loaded();';
  expect(await usesAny("a.ts", unused, ["load"])).toBe(false);
  expect(await usesAny("a.ts", `${unused} store.load();`, ["load"])).toBe(true);
});
