// The usual merge, in which no two pieces touch one path, in three git calls however many there are.
import { foldPath } from "../plan/scope";
import { identityOf, parseRawChange, type RawChange } from "./commits";
import { git, gitFields } from "./git";
import { inStore, type Repo } from "./repository";

/** One node's work: a single commit on top of `start`. */
export interface Piece {
  id: string;
  start: string;
  commit: string;
}

/** Named because the stream needs a name. It is reset before the end, so it is never written. */
const UNWRITTEN_REF = "refs/wavegate/unwritten";

/** One commit per piece on `onto`; `null` if the pieces need a real merge. */
export async function stackDisjoint(
  repo: Repo,
  onto: string,
  pieces: Piece[],
): Promise<string | null> {
  const [first, ...others] = pieces;
  if (!first || pieces.some(({ start }) => start !== onto)) return null;
  if (others.length === 0) return first.commit;

  const options = { ...inStore(repo), encoding: "latin1" } as const;
  const [described, identity] = await Promise.all([describePieces(repo, pieces), identityOf(repo)]);
  if (!areDisjoint(described.map(({ changes }) => changes))) return null;

  const person = Buffer.from(`${identity.GIT_COMMITTER_NAME} <${identity.GIT_COMMITTER_EMAIL}>`);
  const commits = described.slice(1).map(({ message, changes }, index) =>
    [
      `commit ${UNWRITTEN_REF}\nmark :1\ncommitter ${person.toString("latin1")} now`,
      `data ${message.length}\n${message}`,
      ...(index === 0 ? [`from ${first.commit}`] : []),
      // Deletions go first, since a file may have become a folder.
      ...changes
        .filter(({ status }) => status === "D")
        .map(({ rawPath }) => `D ${quoted(rawPath)}`),
      ...changes
        .filter(({ status }) => status !== "D")
        .map((file) => `M ${file.mode} ${file.blob} ${quoted(file.rawPath)}`),
      "\n",
    ].join("\n"),
  );
  const input = `${commits.join("")}get-mark :1\nreset ${UNWRITTEN_REF}\n\n`;
  return git(["fast-import", "--quiet", "--date-format=now"], {
    ...options,
    input,
    config: ["core.ignoreCase=false"],
  });
}

async function describePieces(
  repo: Repo,
  pieces: Piece[],
): Promise<{ message: string; changes: RawChange[] }[]> {
  const args = [
    "diff-tree",
    "--stdin",
    "-r",
    "-z",
    "--raw",
    "--no-renames",
    "--ignore-submodules=none",
  ];
  const fields = await gitFields([...args, "--always", "--encoding=UTF-8", "--format=>%B"], {
    ...inStore(repo),
    encoding: "latin1",
    input: pieces.map(({ commit, start }) => `${commit} ${start}\n`).join(""),
  });
  const described: { message: string; changes: RawChange[] }[] = [];
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? "";
    if (field.startsWith(">")) described.push({ message: field.slice(1), changes: [] });
    else described.at(-1)?.changes.push(parseRawChange(field, fields[++at] ?? ""));
  }
  return described;
}

/** No path is another piece's path or one of its folders, even where case is folded. */
function areDisjoint(pieces: RawChange[][]): boolean {
  const owners = new Map<string, number>();
  const paths = pieces.flatMap((changes, piece) =>
    changes.map(({ path }) => ({ path: foldPath(path), piece })),
  );
  for (const { path, piece } of paths) {
    if ((owners.get(path) ?? piece) !== piece) return false;
    owners.set(path, piece);
  }
  return paths.every(({ path, piece }) =>
    [...path.matchAll(/\//g)].every(
      ({ index }) => (owners.get(path.slice(0, index)) ?? piece) === piece,
    ),
  );
}

function quoted(rawPath: string): string {
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${rawPath.replace(/[^\w ./-]/g, octal)}"`;
}
