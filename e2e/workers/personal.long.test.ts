import { appendFileSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { BACKENDS } from "../../lib/workers/backends";
import { needs } from "../support/needs";
import { writeIn } from "./agents";
import { createBench, eventsOf, UNCONFINED, type Bench } from "./bench";
import { REPORT, script } from "./scripted";

const shells = (...commands: string[]) => [
  ...commands.map((shell) => ({ calls: [{ shell }] })),
  { report: REPORT },
];
const addToCodexConfig = (bench: Bench, text: string) =>
  appendFileSync(path.join(bench.home, ".codex/config.toml"), `\n${text}\n`);

describe("the rules of the user's checkout", () => {
  test("Claude Code keeps to its local settings and notes, which cannot open the guard", async () => {
    const bench = createBench();
    writeIn(bench.checkout, {
      "CLAUDE.local.md": "MY-OWN-NOTES",
      ".claude/settings.local.json": `\uFEFF${JSON.stringify({
        permissions: {
          deny: ["Bash(touch:*)"],
          allow: ["Write"],
          defaultMode: "bypassPermissions",
        },
        env: { MINE: "local", CLAUDE_CODE_SIMPLE: "1" },
        disableAllHooks: true,
      })}`,
    });
    const trespass = { write: path.join(bench.tree, "theirs.txt"), content: "" };
    const model = await script(bench, "claude", [
      { calls: [trespass] },
      ...shells("touch denied", "printenv MINE > seen"),
    ]);

    expect((await bench.run(UNCONFINED)).end).toEqual({ kind: "finished" });
    expect(["theirs.txt", "denied", "seen"].map(bench.read)).toEqual([null, null, "local\n"]);
    expect(JSON.stringify(model.requests[0])).toContain("MY-OWN-NOTES");
  });

  test.each([
    ["codex", true],
    ["codex", false],
    ["acp", true],
    ["acp", false],
  ] as const)(
    "%s reads a repository's settings if its checkout is trusted: %s",
    async (kind, trusted) => {
      const bench = createBench();
      const model = await script(bench, kind, [{ report: REPORT }]);
      writeIn(bench.tree, {
        "GEMINI.md": "house-rules",
        ".codex/config.toml": 'model = "house-rules"',
      });
      const level = trusted ? "TRUST_FOLDER" : "DO_NOT_TRUST";
      writeIn(bench.home, { ".gemini/trustedFolders.json": { [bench.checkout]: level } });
      if (trusted)
        addToCodexConfig(bench, `[projects."${bench.checkout}"]\ntrust_level = "trusted"`);
      await bench.run(UNCONFINED);

      expect(JSON.stringify(model.requests[0]).includes("house-rules")).toBe(trusted);
    },
  );
});

test.each([
  ["claude", undefined, false],
  ["claude", "on", true],
  ["codex", undefined, true],
  ["codex", "off", false],
  ["acp", undefined, true],
  ["acp", "off", false],
] as const)(
  "%s with MCP %s starts the user's server: %s, as the review says",
  async (kind, mcp, starts) => {
    const bench = createBench();
    await script(bench, kind, shells("true"));
    const mark = path.join(bench.root, "started");
    const mcpServers = { mine: { command: "touch", args: [mark] } };
    const gemini = JSON.parse(bench.read(path.join(bench.home, ".gemini/settings.json"))!);
    writeIn(bench.home, {
      ".claude.json": { projects: { [bench.checkout]: { mcpServers } } },
      ".gemini/settings.json": { ...gemini, mcpServers },
      ".gemini/trustedFolders.json": { [bench.checkout]: "TRUST_FOLDER" },
    });
    addToCodexConfig(bench, `[mcp_servers.mine]\ncommand = "touch"\nargs = ["${mark}"]`);

    expect((await bench.run({ ...UNCONFINED, mcp })).end).toEqual({ kind: "finished" });
    expect(bench.read(mark) !== null).toBe(starts);
    expect(BACKENDS[kind].describeMcp?.(mcp, bench.dispatch.worker.command) !== "None").toBe(
      starts,
    );
  },
);

test.for(["claude", "codex"] as const)(
  "in %s's own sandbox tests can run, and the user's settings open nothing",
  async (kind, { skip }) => {
    const bench = createBench();
    const [cache, opened] = [path.join(bench.home, "cache"), path.join(bench.home, "opened")];
    mkdirSync(opened);
    const listen = `require("net").createServer().listen(0, "127.0.0.1", () => process.exit())`;
    await script(
      bench,
      kind,
      shells(
        `node -e '${listen}' && touch ${cache}/a && touch worked`,
        `touch ${opened}/a`,
        `mkdir ${opened}/b`,
        `mkdir ${bench.checkout}/c`,
      ),
    );
    const fault = await BACKENDS[kind].program?.probeOwnSandbox();
    if (fault) skip(fault.reason);
    writeIn(bench.home, {
      ".claude/settings.json": {
        permissions: { allow: [`Edit(/${bench.checkout}/**)`] },
        sandbox: { excludedCommands: ["touch:*"], filesystem: { allowWrite: [opened] } },
      },
      ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="allow")',
    });
    addToCodexConfig(bench, `[sandbox_workspace_write]\nwritable_roots = ["${opened}"]`);

    expect((await bench.run({ confinement: null, caches: [cache] })).end).toEqual({
      kind: "finished",
    });
    expect(bench.read("worked")).toBe("");
    expect([readdirSync(opened), readdirSync(bench.checkout)]).toEqual([[], []]);
  },
);

test.each([
  ["claude", "socat is missing", /needs .*socat/],
  ["claude", "bubblewrap may not start", /cannot start|needs socat/],
  ["codex", "bubblewrap may not start", /cannot start/],
] as const)(
  "%s's shell works where %s, and it is said that nothing confines it",
  async (kind, fault, said) => {
    needs("bwrap");
    const bench = createBench();
    await script(bench, kind, shells("touch worked"));
    const bin = path.join(bench.root, "bin");
    const absent = fault.includes("socat") ? "socat" : "bwrap";
    mkdirSync(bin);
    for (const name of readdirSync("/usr/bin").filter((one) => one !== absent))
      symlinkSync(`/usr/bin/${name}`, path.join(bin, name));
    const refusal =
      "#!/bin/sh\ncase $1 in --help) exec /usr/bin/bwrap --help;; esac\necho bwrap: No permissions >&2; exit 1";
    if (absent === "bwrap") appendFileSync(path.join(bin, "bwrap"), refusal, { mode: 0o755 });
    process.env.PATH = process.env
      .PATH!.split(":")
      .map((folder) => (/^(\/usr)?\/bin$/.test(folder) ? bin : folder))
      .join(":");
    await bench.run({ confinement: null });

    expect(bench.read("worked")).toBe("");
    expect(eventsOf(bench, "notice")[0]?.text).toMatch(/^It runs without any sandbox/);
    expect(eventsOf(bench, "notice")[0]?.text).toMatch(said);
  },
);
