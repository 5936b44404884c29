import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import Database from "libsql";
import { addLibrary } from "../support/sample-plans";

export const FIXTURES = path.resolve("e2e/upgrade/fixtures");

/** Stands for the folder in which a fixture's repository and state were made. */
export const ROOT = "/fixture-root";

/** Runs know their repository by its path, so a store that moves with it must be told. */
export function relocate(store, from, to, copy) {
  const database = new Database(store);
  database.prepare("UPDATE Event SET body = replace(body, ?, ?)").run(from, to);
  database.prepare("UPDATE Summary SET body = replace(body, ?, ?)").run(from, to);
  database.prepare("UPDATE Repository SET dir = replace(dir, ?, ?)").run(from, to);
  if (copy) database.prepare("VACUUM INTO ?").run([copy]);
  database.close();
}

/** Puts a fixture into an empty project. Returns what its release printed for its runs and scouts. */
export function restore(project, name) {
  const file = (part) => `${FIXTURES}/${name}/${part}`;
  const read = (part, otherwise) => {
    if (!existsSync(file(part))) return otherwise;
    const bytes = readFileSync(file(part));
    const text = (part.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
    return JSON.parse(text.replaceAll(ROOT, project.root));
  };
  const unbundle = (repo, bundle) => {
    repo.git("fetch", "--quiet", "--update-head-ok", file(bundle), "refs/*:refs/*");
    repo.git("reset", "--quiet", "--hard");
  };

  unbundle(project, "repository.bundle");
  if (existsSync(file("library.bundle"))) unbundle(addLibrary(project), "library.bundle");
  for (const [name, text] of Object.entries(read("files.json", {}))) {
    project.write({ [`${project.home}/${name}`]: text });
  }
  for (const [name, bytes] of Object.entries(read("folders.json.gz", {}))) {
    const target = path.join(project.root, name);
    mkdirSync(bytes === null ? target : path.dirname(target), { recursive: true });
    if (bytes !== null) writeFileSync(target, bytes, "latin1");
  }
  cpSync(file("store.db"), `${project.home}/store.db`);
  relocate(`${project.home}/store.db`, ROOT, project.root);
  return { runs: read("status.json"), scouts: read("scouts.json", []) };
}
