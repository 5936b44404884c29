import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import Database from "libsql";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { until } from "../support/project";
import { scratch } from "../support/scratch";

const FILE = "docs/IMPL/IMPL-login.yaml";

const answers = (first = "yes") =>
  [first, "yes", "yes", "All to do", "yes"].map((answer) => ({ answer, evidence: "See a.js." }));

const agents = (...files) =>
  files.map((file, at) => ({ id: "AB"[at], task: "Do it.", files: [file] }));

const document = (...files) => ({
  title: "Login",
  feature_slug: "login",
  verdict: "SUITABLE",
  file_ownership: files.map((file, at) => ({ file, agent: "AB"[at], wave: 1 })),
  waves: [{ number: 1, agents: agents(...files) }],
});
const SOUND = { ...document("a.txt", "b.txt"), suitability_answers: answers() };
const OVERLAPPING = { ...document("a.txt", "a.txt"), suitability_answers: answers() };

/** A worker that keeps its brief and hands in the results in turn, the last of them for ever. */
function scripted(project, { scout, critic = [], first = "" }) {
  const write = (role, results) => {
    const names = [...results.map((_, index) => index + 1), "last"];
    for (const [index, name] of results.length > 0 ? names.entries() : []) {
      const result = results[index] ?? results.at(-1);
      const text = typeof result === "string" ? result : JSON.stringify(result);
      project.write({ [path.join(project.shared, `${role}-${name}.json`)]: text });
    }
  };
  write("scout", scout);
  write("critic", critic);
  const command = `own="$SHARED/$WAVEGATE_ROLE-$WAVEGATE_ATTEMPT"; cat > "$own.brief"; ${first}
    cp "$own.json" "$WAVEGATE_RESULT" 2>/dev/null || cp "$SHARED/$WAVEGATE_ROLE-last.json" "$WAVEGATE_RESULT"`;
  return ["--command", command];
}

const briefOf = (project, name) => project.read(path.join(project.shared, `${name}.brief`));

test("rejected drafts go back with their findings, and the sound one is written", async () => {
  const manifest = JSON.stringify({ scripts: { test: "node --test" } });
  const project = scratch({ "package.json": manifest, "a.js": "1", "a.test.js": "1" });
  project.commit({ "a.js": "2", "a.test.js": "2" });
  const contradictory = { ...SOUND, suitability_answers: answers("No") };
  const vouched = { ...SOUND, critic_report: { verdict: "PASS" }, state: "COMPLETE" };
  const worker = scripted(project, { scout: [OVERLAPPING, "not JSON", contradictory, vouched] });

  const scout = await project.json("scout", "Add {{login}} $(touch x)", ...worker);

  expect(scout).toMatchObject({ state: "planned", waves: [["A", "B"]], calls: null, exit: 0 });
  expect(scout.rounds.map(({ findings }) => findings[0]?.code)).toEqual([
    "OVERLAP",
    "NO-PLAN",
    "SUITABILITY",
    undefined,
  ]);
  for (const fact of [
    "Add {{login}} $(touch x)",
    "npm run test",
    "a.js: a.test.js",
    "a.js and a.test.js (2 commits)",
  ]) {
    expect(briefOf(project, "scout-1")).toContain(fact);
  }
  expect(briefOf(project, "scout-2")).toContain("error OVERLAP");
  expect(project.read(FILE)).toContain("save more than it costs?** Yes. See a.js.");
  expect(project.read(FILE)).not.toMatch(/critic_report|COMPLETE/);
  expect((await project.json("validate", FILE))[0]).toMatchObject({ ok: true, findings: [] });
  expect(project.git("status", "--porcelain", "-uall")).toBe(`?? ${FILE}`);
});

test("a draft is judged and saved with true values, and reported with masked ones", async () => {
  const project = scratch({ ".gitignore": ".env\n" });
  project.write({ ".env": "NODE_ENV=production\nOTHER_ENV=development\n" });
  // Masked, these two would be one file with two owners.
  const files = ["production.yml", "development.yml"];
  const sound = { ...SOUND, ...document(...files), title: "Go to production" };
  const overlapping = { ...SOUND, ...document(files[0], files[0]) };
  const worker = scripted(project, { scout: [overlapping, sound] });

  const { stdout } = await project.cli("scout", "Deploy", "--copy", ".env", ...worker);

  expect(briefOf(project, "scout-2")).toMatch(/OVERLAP.*production\.yml/);
  expect(parse(project.read(FILE))).toMatchObject({ title: sound.title, waves: sound.waves });
  expect(stdout).toMatch(/\[masked]\.yml[^]*Go to \[masked][^]*holds a value from an env file/);
  expect(stdout).not.toMatch(/production|Draft 3/);
});

test("a secret in a draft stays out of its report for any reader, and out of an export", async () => {
  const project = scratch({ ".gitignore": ".env\n" });
  project.write({ ".env": "SIGNING_KEY=from-the-file\nSTAGE=SUITABLE\n" });
  const both = "from-the-file and from-the-shell";
  const sound = { ...SOUND, title: `Use ${both}`, suitability_assessment: `It needs ${both}.` };
  const overlapping = { ...SOUND, ...document("from-the-shell", "from-the-shell") };
  const worker = scripted(project, { scout: [overlapping, sound] });
  const args = ["scout", "Deploy", "--copy", ".env", "--json", ...worker];
  const { stdout } = await project.spawn(args, { env: { API_TOKEN: "from-the-shell" } });
  expect(stdout).not.toContain("from-the-");
  expect(project.read(FILE)).toContain(both);

  const run = await project.propose(FILE, "true", "--copy", ".env");
  const exported = (await project.cli("export", run)).stdout;
  expect(exported).toContain("Use [masked] and");
  expect(exported).toContain("verdict: SUITABLE");

  // The dashboard has neither that variable nor, by now, that file.
  project.write({ ".env": "SIGNING_KEY=another-value\n" });
  const { html } = await (await project.pages())(`/scouts/${JSON.parse(stdout).scout}`);
  expect(html).toContain("It needs [masked] and [masked].");
  expect(html).not.toContain("from-the-");
});

test("after three returns the findings go to the person", async () => {
  const project = scratch();
  const { stdout, exitCode } = await project.cli(
    "scout",
    "Login",
    ...scripted(project, { scout: [OVERLAPPING] }),
  );

  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/Draft 4[^]*OVERLAP[^]*After 3 returns/);
  expect(readdirSync(project.shared).filter((name) => name.endsWith(".brief"))).toHaveLength(4);
  expect((await project.json("validate", FILE))[0].ok).toBe(false);
});

test("unsuitable work needs an alternative, and cannot be run", async () => {
  const project = scratch();
  const { title, feature_slug } = SOUND;
  const bare = { title, feature_slug, verdict: "NOT_SUITABLE", suitability_answers: answers("no") };
  const worker = scripted(project, { scout: [bare, { ...bare, alternative: "Use one agent." }] });

  const scout = await project.json("scout", "Login", "--critic", ...worker);

  expect(scout).toMatchObject({ state: "not-suitable", rounds: { length: 2 }, exit: 1 });
  expect(scout.assessment).toContain("Use one agent.");
  expect((await project.json("run", FILE, "--command", "true")).error).toContain("NOT-SUITABLE");
});

test.each([
  ["--max-calls", "3", `echo '{"type":"call"}'; echo '{"type":"call"}';`, 2],
  ["--max-usd", "0.2", `echo '{"type":"usage","usd":0.1}';`, 2],
  ["--max-minutes", "0.005", "sleep 60;", 1],
])("%s holds over all rounds", async (flag, cap, first, rounds) => {
  const project = scratch();
  const worker = scripted(project, { scout: [OVERLAPPING], first });
  const scout = await project.json("scout", "Login", flag, cap, ...worker);

  expect(scout).toMatchObject({
    state: "over-budget",
    file: null,
    rounds: { length: rounds },
    exit: 1,
  });
  expect(project.git("status", "--porcelain")).toBe("");
});

test("I6: what the scout and the critic write is discarded and reported", async () => {
  const project = scratch();
  const first = `cat README.md > "$own.saw"; echo "$WAVEGATE_FILES" > "$own.owns"
    echo mine > README.md; echo mine > "$WAVEGATE_ROLE.js"; git add -A; git commit -qm Mine;`;
  const report = {
    verdict: "PASS",
    agent_reviews: { A: { verdict: "ISSUES", issues: ["No such file."] } },
  };
  const refs = project.git("for-each-ref");

  const scout = await project.json(
    "scout",
    "Login",
    "--critic",
    ...scripted(project, { scout: [SOUND], critic: [report], first }),
  );

  expect(scout.rounds).toMatchObject([
    { role: "scout", discarded: ["README.md", "scout.js"] },
    { role: "critic", discarded: ["README.md", "critic.js"] },
  ]);
  expect(project.read(path.join(project.shared, "critic-1.saw"))).toBe("# Sample\n");
  expect(project.read(path.join(project.shared, "scout-1.owns"))).toBe("[]\n");
  expect(parse(project.read(FILE)).critic_report).toEqual({ ...report, verdict: "ISSUES" });
  expect(project.git("status", "--porcelain", "-uall")).toBe(`?? ${FILE}`);
  expect(project.git("for-each-ref")).toBe(refs);
});

test("no file is overwritten, and a critic that fails costs no plan", async () => {
  const project = scratch({ [FILE]: "mine\n" });
  const worker = scripted(project, { scout: [{ ...SOUND, feature_slug: "../../Login" }] });

  expect((await project.json("scout", "Login", "-o", FILE, ...worker)).error).toContain("exists");
  expect(await project.json("scout", "Login", "--critic", ...worker)).toMatchObject({
    file: path.join(project.dir, "docs/IMPL/IMPL-login-2.yaml"),
    critic: null,
    notices: [expect.stringContaining("no critic's report")],
  });
  expect(project.read(FILE)).toBe("mine\n");
  expect((await project.cli("scout", " ")).exitCode).toBe(2);
});

test("a revision keeps comments and own keys, and reaches the run that awaits approval", async () => {
  const before = `# Ours.\n${stringify(document("a.txt", "b.txt"))}ticket: T-1 # Keep.\n`;
  const project = scratch({ [FILE]: before });
  const run = await project.propose(FILE);
  const { hash } = await project.json("status", run);
  const worker = scripted(project, { scout: [document("a.txt", "c.txt")] });

  const scout = await project.json("scout", "--revise", FILE, "Give B c.txt.", ...worker);

  expect(scout).toMatchObject({ state: "planned", run, exit: 0 });
  expect(briefOf(project, "scout-1")).toMatch(/Give B c\.txt\.[^]*"b\.txt"/);
  expect(project.read(FILE)).toBe(before.replaceAll("b.txt", "c.txt"));
  const status = await project.json("status", run);
  expect(status.state).toBe("awaiting-approval");
  expect(status.hash).not.toBe(hash);
});

test("a revision judged not suitable keeps the plan, and each that is saved can be undone", async () => {
  const before = `# Ours.\n${stringify(document("a.txt", "b.txt"))}`;
  const project = scratch({ [FILE]: before });
  const revise = (result) =>
    project.json(
      "scout",
      "--revise",
      FILE,
      "Change it.",
      ...scripted(project, { scout: [result] }),
    );

  const refusal = { ...document(), verdict: "NOT_SUITABLE", alternative: "Use one agent." };
  expect(await revise(refusal)).toMatchObject({ state: "not-suitable", file: null, exit: 1 });
  expect(project.read(FILE)).toBe(before);

  await revise(document("a.txt", "c.txt"));
  await revise(document("a.txt", "d.txt"));
  for (const [flags, owned] of [
    [[], "c.txt"],
    [[], "b.txt"],
    [["--redo"], "c.txt"],
  ]) {
    await project.json("undo", FILE, ...flags);
    expect(project.read(FILE)).toBe(before.replaceAll("b.txt", owned));
  }
  project.write({ [FILE]: `${before}# By hand.\n` });
  expect((await project.json("undo", FILE)).error).toContain(
    "changed since Wavegate last saved it",
  );
});

test("a revision leaves alone a plan that changed meanwhile", async () => {
  const project = scratch({ [FILE]: stringify(document("a.txt", "b.txt")) });
  const first = `echo "# Edited." >> '${path.join(project.dir, FILE)}';`;
  const worker = scripted(project, { scout: [document("a.txt", "c.txt")], first });

  const scout = await project.json("scout", "--revise", FILE, "Change it.", ...worker);

  expect(scout).toMatchObject({ state: "failed", file: null, exit: 1 });
  expect(project.read(FILE)).toMatch(/b\.txt\n# Edited\.\n$/);
  expect(project.read(scout.draft)).toContain("c.txt");
});

test("a scout outlives its terminal, can be stopped, and reads as interrupted once killed", async () => {
  const project = scratch();
  const started = path.join(project.shared, "scout-1.brief");
  const worker = scripted(project, { scout: [SOUND], first: "sleep 60;" });
  const { scout: id } = await project.json("scout", "Login", "--detach", ...worker);
  await until(() => existsSync(started));
  expect(await project.json("scout", "--stop", id)).toMatchObject({ state: "stopped", exit: 0 });
  expect(existsSync(path.join(project.home, "runs", id, "slot"))).toBe(false);

  const { scout: other } = await project.json("scout", "Login", "--detach", ...worker);
  const store = new Database(path.join(project.home, "store.db"));
  const [[first]] = store.prepare(`SELECT body FROM Event WHERE run = ?`).raw().all(other);
  store.close();
  process.kill(JSON.parse(first).event.facts.process.pid, "SIGKILL");
  expect(await project.json("scout", "--follow", other)).toMatchObject({
    state: "interrupted",
    exit: 1,
  });

  expect((await project.cli("status")).stdout).not.toContain("scout-");
  expect((await project.json("status", id)).error).toContain("no run named");

  const torn = "scout-0123abcd";
  project.write({ [path.join(project.home, "runs", torn, "scout.json")]: '{"id":' });
  expect((await project.json("scout", "--follow", torn)).error).toContain("no scout named");
});
