import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";

class LeavesFolder extends Error {
  override name = "UserError";
}

/** A repository's own links could otherwise send a write anywhere. */
export function requireInside(root: string, name: string): void {
  let parent = path.dirname(path.join(root, name));
  while (!existsSync(parent)) parent = path.dirname(parent);
  if (`${realpathSync(parent)}/`.startsWith(`${realpathSync(root)}/`)) return;
  throw new LeavesFolder(`${name} is behind a symbolic link that leaves the repository.`);
}

/** Writes a whole file or nothing. A link in its place is replaced, not followed. */
export function writeInside(root: string, name: string, content: string | Buffer): void {
  requireInside(root, name);
  const file = path.join(root, name);
  const draft = `${file}.${randomUUID()}`;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(draft, content, { flag: "wx" });
  renameSync(draft, file);
}
