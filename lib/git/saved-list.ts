// What was saved is written down at once, by whichever process saved it. The log learns of it later.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { notYetKnown, savedSchema, type Saved } from "../plan/saved";
import type { Keeping } from "./slot";

const listFile = ({ folder }: Keeping): string => path.join(folder, "list.jsonl");

export function noteSaved(keeping: Keeping, item: Saved): void {
  mkdirSync(keeping.folder, { recursive: true, mode: 0o700 });
  // The break comes first, so that a line cut short by a full disk spoils no other.
  appendFileSync(listFile(keeping), `\n${JSON.stringify(item)}`, { mode: 0o600 });
}

export function listSaved(keeping: Keeping): Saved[] {
  if (!existsSync(listFile(keeping))) return [];
  const lines = readFileSync(listFile(keeping), "utf8").split("\n");
  return notYetKnown([], lines.flatMap(parseLine));
}

function parseLine(line: string): Saved[] {
  try {
    return [savedSchema.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}
