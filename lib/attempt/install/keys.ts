import { existsSync } from "node:fs";
import path from "node:path";
import { sparseFile } from "../../git/checkout-config";
import { gitFields } from "../../git/git";
import { inStore } from "../../git/repository";
import { readRecord, type Worktree } from "../../git/worktree";
import type { Heads } from "../../plan/work";
import { worktreeOf, type Readiness, type Site } from "../site";
import { findInputs } from "./inputs";
import { digest, readText, stampAll } from "./listing";
import { describeToolchain } from "./toolchain";

/** The names under which an install may be kept. */
export interface Keys {
  /** Stands for the manifests. `null` if the install can read any file. */
  manifests: string | null;
  /** Stands for every file. */
  tree: string;
  /** The names of the manifests, without their folders. */
  kinds: string[];
}

interface Listed {
  all: string;
  inputs: { name: string; line: string }[];
  wholeTree: boolean;
}

const REMEMBERED = 16;
/** A wave's workers all ask about the same commit. */
const listings = new Map<string, Promise<Listed>>();

/** For worktrees that hold `heads` and their copies, and nothing else yet. */
export async function keysOf(
  site: Site,
  heads: Heads,
  { install: commands = [], sandbox }: Readiness,
): Promise<Keys> {
  const trees = await Promise.all(
    Object.entries(heads).map(async ([name, commit]) => {
      const tree = worktreeOf(site, name);
      const extent = extentOf(tree);
      const { copied } = readRecord(tree);
      const copies = copied.map(async (file) => [file, await stampAll(`${tree.repo.dir}/${file}`)]);
      const place = [path.basename(tree.dir), extent, await Promise.all(copies)];
      return { place, ...(await listOnce(tree, commit, commands, extent)) };
    }),
  );
  const inputs = trees.flatMap((tree) => tree.inputs);
  const kinds = [...new Set(inputs.map(({ name }) => path.basename(name)))];
  const toolchain = await describeToolchain(commands, kinds);
  const common = [commands, sandbox.level, toolchain, trees.map(({ place }) => place)];
  const lines = trees.map((tree) => tree.inputs.map(({ line }) => line));
  return {
    manifests: trees.some(({ wholeTree }) => wholeTree) ? null : digest([common, lines]),
    tree: digest([common, trees.map(({ all }) => all)]),
    kinds,
  };
}

/** How much of its commit a worktree holds. */
function extentOf(tree: Worktree): unknown {
  const patterns = sparseFile(tree.repo);
  const sparse = existsSync(patterns) && [readText(patterns), tree.needs];
  return [sparse, readRecord(tree).emptySubmodules ?? []];
}

function listOnce(
  tree: Worktree,
  commit: string,
  commands: string[],
  extent: unknown,
): Promise<Listed> {
  const question = digest([tree.repo.dir, commit, commands, extent]);
  const answer = listings.get(question) ?? list(tree, commit, commands);
  if (listings.size >= REMEMBERED) listings.clear();
  listings.set(question, answer);
  answer.catch(() => listings.delete(question));
  return answer;
}

async function list(tree: Worktree, commit: string, commands: string[]): Promise<Listed> {
  const lines = await gitFields(["ls-tree", "-r", "-z", "--full-tree", commit], inStore(tree.repo));
  const entries = lines.map((line) => ({
    mode: line.slice(0, 6),
    name: line.slice(line.indexOf("\t") + 1),
    line,
  }));
  const read = (name: string): string => readText(path.join(tree.dir, name));
  const { inputs, wholeTree } = findInputs(entries, commands, read);
  return { all: digest(lines), inputs, wholeTree };
}
