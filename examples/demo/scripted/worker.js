// A scripted stand-in for a coding agent. It copies the files prepared for its node, at a pace
// that can be watched, and speaks the command worker's protocol. Its costs are made up.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const { WAVEGATE_NODE: node, WAVEGATE_RESULT: resultFile, DEMO_PACE_MS = 700 } = process.env;
if (process.env.WAVEGATE_ROLE === "scout") {
  console.error(
    "The demo's worker is scripted and cannot plan. Run wavegate in your own repository.",
  );
  process.exit(1);
}
const folder = `scripted/${node}`;
const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
const files = names.filter((name) => statSync(`${folder}/${name}`).isFile());

async function call(name, input, act) {
  console.log(JSON.stringify({ type: "call", name, input }));
  await sleep(DEMO_PACE_MS * (0.6 + node.length / 10));
  console.log(JSON.stringify({ type: "usage", usd: 0.02, tokens: 1800 }));
  return act();
}

console.log("I am a scripted worker: I replay prepared changes, and no model is involved.");
const brief = readFileSync(0, "utf8");
const note = /## Note for this attempt\n\n([^]*?)\n\n## /.exec(brief)?.[1];
if (note) console.log(`A real agent would act on this note. I can only repeat it:\n${note}`);

/** Prints the question, and waits for the next line of the inbox. */
async function ask(text) {
  const inbox = () => readFileSync(process.env.WAVEGATE_INBOX, "utf8").split("\n").slice(0, -1);
  const known = inbox().length;
  console.log(JSON.stringify({ type: "question", text }));
  while (inbox().length === known) await sleep(100);
  return JSON.parse(inbox()[known]).text;
}

function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
}

for (const file of files) await call("Write", file, () => cpSync(`${folder}/${file}`, file));

// One worker slips at first, and skips the test that would show it.
const slips = node === "settle" && !note && !brief.includes("## Your earlier work");
if (slips) edit("src/settle.js", (code) => code.replace("a.cents - b.cents", "b.cents - a.cents"));

if (node === "guide" && !note && brief.includes("You may ask a person")) {
  const title = await ask('What should the guide be called? I would say "Settling up".');
  const retitle = (text) => text.replace(/.*/, () => `# ${title.trim().split("\n")[0]}`);
  await call("Edit", files[0], () => edit(files[0], retitle));
}

const tests = slips ? [] : files.filter((file) => file.endsWith(".test.js"));
const run = () => spawnSync(process.execPath, ["--test", ...tests]).status === 0;
const passed = tests.length === 0 || (await call("Bash", `node --test ${tests.join(" ")}`, run));

const report = {
  status: passed ? "complete" : "partial",
  notes: `Wrote ${files.join(" and ") || "nothing"}.`,
  verification: tests.length === 0 ? "Ran no tests." : `Tests ${passed ? "pass" : "fail"}.`,
};
writeFileSync(resultFile, JSON.stringify(report));
console.log(report.notes);
