// What a run needs to know about a task list's place: whether its base holds the list as it is now,
// and which documents belong to it.
import { createHash } from "node:crypto";
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import { PHASE_FILE } from "../formats/task-list/gsd";
import { gitFields } from "../git/git";
import { inStore } from "../git/repository";
import type { Finding } from "../plan/finding";
import type { Plan } from "../plan/plan";
import type { TaskList } from "../plan/task-list";
import type { RunRepo } from "../run/proposal";
import type { Lookups } from "./lookups";
import type { PlanSource } from "./plan-file";

const MOST_DOCUMENTS = 60;
const MOST_BYTES = 2 * 1024 * 1024;
const DOCUMENT = /\.(md|markdown|txt|ya?ml|json|graphql|proto)$/i;
const NAMED_DOCUMENT = /(?<![\w./-])[\w./-]{1,300}\.md\b/g;

/** `earlier` is what a run has frozen, which an amendment keeps unless it names a file. */
export async function placeList(
  list: TaskList,
  { plan, source, repo }: { plan: Plan; source: PlanSource; repo: RunRepo },
  once: Lookups,
  earlier?: TaskList,
): Promise<{ list: TaskList; findings: Finding[] }> {
  const onDisk = list.file ? path.resolve(repo.dir, list.file) : source.file;
  const isInside = onDisk.startsWith(repo.dir + path.sep);
  const isPhase = lstatSync(onDisk, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const file = (isInside ? path.relative(repo.dir, onDisk) : onDisk) + (isPhase ? "/" : "");
  if (earlier?.file === file) {
    const { committed, documents } = earlier;
    return { list: { ...list, file, committed, documents }, findings: [] };
  }
  if (!isInside) return { list: { ...list, file, committed: false, documents: [] }, findings: [] };

  const blobs = await once(["blobs", repo.gitDir, repo.base], () => blobsAt(repo));
  const committed = isPhase
    ? readdirSync(onDisk).every((name) => !name.endsWith("-PLAN.md") || blobs.has(file + name))
    : existsSync(onDisk) && isBlob(readFileSync(onDisk), blobs.get(file));

  const words = [list.context, ...plan.nodes.map(({ task }) => task)].join("\n");
  const names = new Set([...besideList(repo.dir, file), ...namedIn(words, file)]);
  // The scout's briefs retell the tasks, so its workers get the list itself as well.
  if (list.file && !isPhase) names.add(file);
  else names.delete(file);

  const documents: NonNullable<TaskList["documents"]> = [];
  const leftOut: string[] = [];
  let room = MOST_BYTES;
  for (const name of names) {
    const size = sizeInside(repo.dir, name);
    if (size === undefined) continue;
    const fits = documents.length < MOST_DOCUMENTS && size <= MOST_BYTES;
    const bytes = fits ? readFileSync(path.join(repo.dir, name)) : undefined;
    if (bytes && isBlob(bytes, blobs.get(name))) documents.push({ path: name });
    else if (bytes && size <= room) {
      room -= size;
      documents.push({ path: name, text: bytes.toString() });
    } else if (bytes || !blobs.has(name)) leftOut.push(name);
  }
  const findings = leftOut.length > 0 ? [tooMany(leftOut)] : [];
  return { list: { ...list, file, committed, documents }, findings };
}

function tooMany(names: string[]): Finding {
  const shown = names.slice(0, 5).join(", ") + (names.length > 5 ? " and more" : "");
  const message = `A run carries ${MOST_DOCUMENTS} documents and 2 MB at most, so workers will not get ${shown}.`;
  return { code: "DOCUMENTS-LEFT-OUT", severity: "warning", message, remedy: "Commit them." };
}

async function blobsAt(repo: RunRepo): Promise<Map<string, string>> {
  const entries = await gitFields(["ls-tree", "-r", "-z", "--full-tree", repo.base], inStore(repo));
  return new Map(
    entries.map((entry) => [entry.slice(entry.indexOf("\t") + 1), entry.split(/\s/, 3)[2] ?? ""]),
  );
}

/** Git may have changed the line endings on the way out. */
function isBlob(bytes: Buffer, blob = ""): boolean {
  const withLineFeeds = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return [bytes, withLineFeeds].some((content) => {
    const hash = createHash(blob.length > 40 ? "sha256" : "sha1");
    return hash.update(`blob ${content.length}\0`).update(content).digest("hex") === blob;
  });
}

/** Only of a plain file that no link leads to. */
function sizeInside(root: string, name: string): number | undefined {
  const file = path.join(root, name);
  if (name.startsWith("..") || !existsSync(file) || realpathSync(file) !== file) return undefined;
  const stats = lstatSync(file);
  return stats.isFile() ? stats.size : undefined;
}

/** A `tasks.md` and a phase have a folder to themselves. Beside other lists lie unrelated ones. */
function besideList(root: string, file: string): string[] {
  const folder = /^(.*\.taskmaster\/)tasks\//.test(file)
    ? file.replace(/tasks\/[^/]*$/, "docs/")
    : /^(.+\/)(tasks\.md)?$/.exec(file)?.[1];
  return folder ? documentsIn(root, folder, 3) : [];
}

function documentsIn(root: string, folder: string, depth: number): string[] {
  if (depth === 0 || !existsSync(path.join(root, folder))) return [];
  const entries = readdirSync(path.join(root, folder), { withFileTypes: true }).filter(
    ({ name }) => !/^\.|^node_modules$/.test(name) && !PHASE_FILE.test(name),
  );
  return [
    ...entries.flatMap(({ name }) => (DOCUMENT.test(name) ? folder + name : [])).sort(),
    ...entries.flatMap((entry) =>
      entry.isDirectory() ? documentsIn(root, `${folder}${entry.name}/`, depth - 1) : [],
    ),
  ];
}

/** The Markdown files that a list names, from its own folder or from the root. */
function namedIn(words: string, file: string): string[] {
  const folder = file.replace(/[^/]*$/, "");
  const names = [...new Set(words.match(NAMED_DOCUMENT))].slice(0, 200);
  return names.flatMap((name) => [path.join(folder, name), path.join(".", name)]);
}
