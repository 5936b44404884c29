// Git takes a staged file for clean, so a reset would leave it with the permissions and line
// endings that its worker gave it. Names are `latin1`.
import {
  appendFileSync,
  existsSync,
  lstatSync,
  lutimesSync,
  readFileSync,
  rmSync,
  type Stats,
} from "node:fs";
import path from "node:path";
import { foldersOf, pathBytes } from "./raw-path";

interface Folders {
  dir: string;
  auditDir: string;
}

const listOf = ({ auditDir }: Folders): string => path.join(auditDir, "staged");

export function noteStaged(tree: Folders, files: string[]): void {
  appendFileSync(listOf(tree), files.map((file) => `${file}\0`).join(""), "latin1");
}

/** Gives each another time than the index holds, so that the next checkout writes it anew. */
export function outdateStaged(tree: Folders): void {
  if (!existsSync(listOf(tree))) return;
  const kindOf = (name: string): Stats | undefined =>
    lstatSync(pathBytes(tree.dir, name), { throwIfNoEntry: false });
  for (const file of new Set(readFileSync(listOf(tree), "latin1").split("\0").slice(0, -1))) {
    const isInside = foldersOf(file).every((folder) => kindOf(folder)?.isDirectory());
    if (isInside && kindOf(file)?.isFile()) lutimesSync(pathBytes(tree.dir, file), 0, 0);
  }
  rmSync(listOf(tree));
}
