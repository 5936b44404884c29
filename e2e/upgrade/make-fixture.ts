// Usage: node scripts/run-typescript.mjs e2e/upgrade/make-fixture.ts NAME
// Run it once for each new store format. A fixture that has been released is never made again.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { Project } from "../support/project";
import { FIXTURES, relocate, ROOT } from "./fixture";

const folder = `${FIXTURES}/${process.argv[2]}`;
if (existsSync(folder)) throw new Error(`${folder} exists.`);

const WORKER = `echo "Working on $WAVEGATE_NODE"; echo '{"type":"call","name":"write"}'
echo '{"type":"usage","usd":0.25,"tokens":100}'; echo "$WAVEGATE_RUN" > "$WAVEGATE_NODE"`;

const project = new Project();
const contract = (name) =>
  project.plan(
    { [`${name}-1`]: [`${name}-1`], [`${name}-2`]: { files: [`${name}-2`], deps: [`${name}-1`] } },
    { sprint_name: name, checks: ["test -e README.md"] },
    `${name}.json`,
  );
project.write({
  "../impl.json": JSON.stringify({
    title: "An IMPL document",
    feature_slug: "impl",
    verdict: "SUITABLE",
    interface_contracts: [{ name: "greet", definition: "greet(name): string", location: "A" }],
    waves: [{ number: 1, agents: [{ id: "A", task: "Greet.", files: ["A"] }] }],
  }),
});

const landed = await project.finish(await project.start(contract("landed"), WORKER));
await project.json("land", landed.run);
await project.start(contract("waiting"), WORKER);
await project.start(contract("straying"), `${WORKER}; [ -e stray ] || touch stray`);
await project.start(contract("costly"), WORKER, "--max-usd", "0.1");
await project.start("../impl.json", WORKER);
await project.propose(contract("proposed"), WORKER);

mkdirSync(folder, { recursive: true });
const records = readdirSync(`${project.home}/runs`, { recursive: true })
  .filter((name) => /\.(jsonl?|log)$/.test(name))
  .map((name) => [`runs/${name}`, readFileSync(`${project.home}/runs/${name}`, "utf8")]);
const save = (name, value) =>
  writeFileSync(`${folder}/${name}`, JSON.stringify(value, null, 2).replaceAll(project.root, ROOT));
save("files.json", Object.fromEntries(records));
save("status.json", [...(await project.json("status"))]);
project.git("bundle", "create", "--quiet", `${folder}/repository.bundle`, "--all");
relocate(`${project.home}/store.db`, project.root, ROOT, `${folder}/store.db`);
await project.remove();
