// Besides a commit, these decide which files a checkout writes, and with what bytes.
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { hashOf } from "../text/hash";
import { currentSettings, sparseFile } from "./checkout-config";
import type { Repo } from "./repository";

const SHAPING = /^(core\.(autocrlf|eol|symlinks|sparsecheckout(cone)?)$|filter\.|lfs\.fetch)/;

/** A hash of the person's settings, attributes and sparse patterns, which may change at any gate. */
export async function checkoutRules(repo: Repo): Promise<string> {
  const settings = await currentSettings(repo);
  const named = settings.findLast(({ key }) => key === "core.attributesfile")?.value;
  const configHome = process.env.XDG_CONFIG_HOME || path.join(homedir(), ".config");
  const files = [
    named?.replace(/^~(?=\/)/, homedir) ?? path.join(configHome, "git/attributes"),
    path.join(repo.gitDir, "info/attributes"),
    sparseFile(repo),
  ];
  const texts = await Promise.all(files.map((file) => readFile(file, "utf8").catch(() => "")));
  return hashOf(JSON.stringify([settings.filter(({ key }) => SHAPING.test(key)), texts]));
}
