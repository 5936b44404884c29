import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { nodeOf, scratch } from "../support/scratch";

const FOLDER = path.resolve(process.env.WAVEGATE_DATA ?? "../shared/data", "design/valid");

const GO = {
  branch: "main",
  base: {
    "go.mod": "module tool\n\ngo 1.21\n",
    "cmd/tool/main.go": "package main\n\nfunc main() {}\n",
  },
  work: {
    "w1-parse/internal/parse/parse.go":
      "package parse\n\nfunc Count(args []string) int { return len(args) }\n",
    "w1-parse/internal/parse/parse_test.go": `package parse

import "testing"

func TestCount(t *testing.T) {
	if Count([]string{"a"}) != 1 {
		t.Fail()
	}
}
`,
    "w1-render/internal/render/render.go": "package render\n\nfunc Show(n int) { println(n) }\n",
    "w2-cli/cmd/tool/main.go": `package main

import (
	"os"

	"tool/internal/parse"
	"tool/internal/render"
)

func Run() { render.Show(parse.Count(os.Args)) }

func main() { Run() }
`,
    "fix/internal/render/doc.go": "// Package render prints results.\npackage render\n",
    "api-surface/.claude/workflows/rebuild-cli.steps/api-surface.py": `import json, pathlib, re, sys

text = "".join(file.read_text() for file in pathlib.Path(sys.argv[1]).glob("*.go"))
names = sorted(re.findall(r"^func ([A-Z]\\w*)", text, re.M))
print(json.dumps({"package": sys.argv[1], "exported": names}))
`,
  },
};

const RUST = {
  branch: "trunk",
  base: {
    "Cargo.toml": '[package]\nname = "interp"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": "//! An interpreter.\n",
    ".gitignore": "/target\n",
  },
  work: {
    "w1-lexer/src/lexer/mod.rs":
      "pub fn words(text: &str) -> usize {\n    text.split_whitespace().count()\n}\n",
    "w1-eval/src/eval/mod.rs": "pub fn double(n: usize) -> usize {\n    n * 2\n}\n",
    "w1-register/src/lib.rs": `pub mod eval;
pub mod lexer;

#[test]
fn doubles_the_words() {
    assert_eq!(eval::double(lexer::words("a b")), 4);
}
`,
  },
};

const WORKER = `case $WAVEGATE_ROLE in
  referee) echo '{"winner": "w1-eval:2"}' ;;
  reviewer) echo '{"blocking": true, "findings": ["render has no package comment."]}' ;;
  *) cp -R "$SHARED/$WAVEGATE_NODE/." . && echo '{"notes": []}' ;;
esac > "$WAVEGATE_RESULT"`;

// The toolchains of .ci/install-packages go first, since rustup's would not work in another home.
const PATH = `${path.join(homedir(), ".cache/wavegate-test-tools/bin")}:${process.env.PATH}`;
// One home for all, so that Go compiles its standard library once.
const HOME = mkdtempSync(path.join(tmpdir(), "wavegate-toolchains-"));
afterAll(() => rmSync(HOME, { recursive: true, force: true }));

test.for(readdirSync(FOLDER))(
  "%s runs to the end with its real toolchain",
  { timeout: 900_000 },
  async (name) => {
    const { branch, base, work } = name.startsWith("integrator") ? RUST : GO;
    const project = scratch(base);
    project.git("branch", "--move", branch);
    for (const [file, text] of Object.entries(work)) project.write({ [`../shared/${file}`]: text });
    const offline = { GOPROXY: "off", GOTOOLCHAIN: "local", CARGO_NET_OFFLINE: "true" };
    Object.assign(project.env, offline, { PATH, HOME, WAVEGATE_SANDBOX: "on" });

    const done = await project.finish(await project.start(`${FOLDER}/${name}`, WORKER));

    expect(done.state, done.reason).toBe("done");
    const unfinished = done.nodes.filter(({ state }) => state !== "done").map(({ id }) => id);
    expect(unfinished).toEqual(base === RUST.base ? ["smoke"] : []);
    expect(nodeOf(done, "smoke").result.passed).toBe(true);
    const merged = Object.keys(work).flatMap((file) =>
      file.includes(".steps") ? [] : file.replace(/^.*?\//, ""),
    );
    const changed = project.git("diff", "--name-only", branch, done.branch).split("\n");
    expect(changed).toEqual(merged.sort());
    if (name.startsWith("authored")) {
      expect(nodeOf(done, "api-surface").result.exported).toEqual(["Run"]);
    }
  },
);
