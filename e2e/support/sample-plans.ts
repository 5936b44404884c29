// One plan in each format, for tests that take whole runs to their landing. Every file that a plan
// owns starts with its name, so that many runs can land in one repository.
import { mkdirSync } from "node:fs";
import path from "node:path";
import { agent, design, humanGate, row, sh, strict, wave, writer } from "../designs/design";

/** What the first repository holds. */
export const SAMPLE_FILES = { "README.md": "# Sample\n", "main.js": "serve();\n" };

/** Shell words: the files that a command worker owns. */
export const OWNED = `$(echo "$WAVEGATE_FILES" | tr -d '[]"' | tr , ' ')`;

/** Shell lines that give the answers which the design's referee and reviewer owe. */
export const ANSWERS = `case $WAVEGATE_ROLE in
  referee) echo "{\\"winner\\": \\"$WAVEGATE_NODE:2\\"}" > "$WAVEGATE_RESULT"; exit ;;
  reviewer) echo '{"blocking": true}' > "$WAVEGATE_RESULT"; exit ;;
esac`;

/** Makes the second repository of the IMPL document, where a run finds it unaided. */
export function addLibrary(project) {
  const dir = path.join(project.root, "library");
  const git = (...args) => project.git("-C", dir, ...args);
  mkdirSync(dir);
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@localhost");
  const commit = (file, text) => {
    project.write({ [path.join(dir, file)]: text });
    git("add", file);
    git("commit", "--quiet", "--message", `Add ${file}`);
  };
  return { dir, git, commit };
}

/** Three waves. */
function contract(project, name) {
  const task = (id, ...deps) => [id, { files: [`${name}-${id}`], deps }];
  const tasks = Object.fromEntries([task("a"), task("b"), task("c", "a"), task("d", "c")]);
  const rest = { sprint_name: name, checks: ["test -e README.md"] };
  return project.plan(tasks, rest, `${name}.json`);
}

/** A scaffold and two waves over two repositories, with a check in each and a wire. */
function impl(project, name) {
  const file = path.join(project.root, `${name}.json`);
  const owns = (agent, wave, repo) => ({ file: `${name}-${agent}`, agent, wave, repo });
  const agents = (...ids) => ids.map((id) => ({ id, task: "Work." }));
  const gate = (type, repo) => ({ type, command: "test -e README.md", required: true, repo });
  const document = {
    title: name,
    feature_slug: name,
    verdict: "SUITABLE",
    scaffolds: [{ file_path: `${name}-types`, contents: "type User" }],
    interface_contracts: [{ name: "User", definition: "type User", location: `${name}-types` }],
    file_ownership: [owns("A", 1), owns("B", 1, "library"), owns("C", 2), owns("C", 2, "library")],
    waves: [
      { number: 1, agents: agents("A", "B") },
      { number: 2, agents: agents("C") },
    ],
    quality_gates: { gates: [gate("build"), gate("test", "library")] },
    wiring: [{ symbol: "serve", defined_in: `${name}-A`, must_be_called_from: "main.js" }],
  };
  project.write({ [file]: JSON.stringify(document, null, 2) });
  return file;
}

/** A row with acceptance, a gate inside the wave, a swarm, and a review that decides on a fix. */
function designed(project, name) {
  const owns = (id) => ({ writeScope: [`${name}-${id}`] });
  const accepted = (id) => ({ ...owns(id), acceptance: [sh(`test -s ${name}-${id}`)] });
  const when = (equals) => ({ when: { node: "review", field: "blocking", equals } });
  const swarm = { swarm: 2, referee: { agentType: "sample-referee" } };
  const nodes = [
    ...wave(
      row("first", accepted("first")),
      row("best", { ...accepted("best"), ...swarm, depends_on: ["preflight", "look"] }),
    ),
    humanGate("look", ["first"]),
    agent("review", ["merge"], "reviewer", { output_schema: strict({ blocking: "boolean" }) }),
    humanGate("if-clean", ["review"], when(false)),
    writer("fix", ["review", "if-clean"], "fixer", { ...owns("fix"), ...when(true) }),
  ];
  const integration = { branch: `integration/${name}`, target: "main", preflight: "preflight" };
  return design(project, nodes, { integration }, `${name}.json`);
}

/** Each writes its plan outside the repository, and returns the path. */
export const SAMPLE_PLANS = { contract, impl, design: designed };
