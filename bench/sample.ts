import { Project } from "../e2e/support/project";

/** Appends a line to the one file that a node of `planOf` owns. */
export const INSTANT = 'echo "$WAVEGATE_NODE" >> "work/$WAVEGATE_NODE"';

export const nodeName = (wave: number, worker: number): string => `w${wave}-${worker}`;
export const upTo = (count: number): number[] =>
  Array.from({ length: count }, (_, index) => index + 1);

/** A repository of `files` files of about 1 KB, fifty to a folder, with the sandbox at its default. */
export function repositoryOf(files: number): Project {
  const project = new Project();
  project.env.WAVEGATE_SANDBOX = "auto";
  const sources = upTo(files).map((n) => [
    `src/${Math.floor(n / 50)}/${n}.txt`,
    `line of file ${n}\n`.repeat(60),
  ]);
  project.write({ ...Object.fromEntries(sources), "work/.keep": "" });
  project.git("config", "gc.auto", "0");
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Fill");
  project.git("repack", "-adq");
  return project;
}

export function planOf(project: Project, workers: number, waves: number): string {
  const tasks = upTo(waves).flatMap((wave) =>
    upTo(workers).map((worker) => {
      const name = nodeName(wave, worker);
      return [
        name,
        { files: [`work/${name}`], deps: wave > 1 ? [nodeName(wave - 1, worker)] : [] },
      ];
    }),
  );
  return project.plan(Object.fromEntries(tasks));
}

export function wavesOf(workers: number, waves: number): string[][] {
  return upTo(waves).map((wave) => upTo(workers).map((worker) => nodeName(wave, worker)));
}

const INSTALLER = `const fs = require("node:fs");
for (let n = 0; n < 2000; n++) {
  const folder = "node_modules/package-" + Math.floor(n / 20);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(folder + "/" + n + ".js", ("// line of module " + n + "\\n").repeat(50));
}
const spent = ({ user, system }) => user + system;
while (spent(process.cpuUsage()) < 2e6);
`;

/** Commits an install of 2,000 files and two CPU seconds, and returns its command. */
export function addInstall(project: Project): string {
  project.commit({ ".gitignore": "node_modules\n", "package.json": "{}", "install.js": INSTALLER });
  return "node install.js";
}
