import path from "node:path";
import Database from "libsql";

export const FIXTURES = path.resolve("e2e/upgrade/fixtures");

/** Stands for the folder in which a fixture's repository and state were made. */
export const ROOT = "/fixture-root";

/** Runs know their repository by its path, so a store that moves with it must be told. */
export function relocate(store, from, to, copy) {
  const database = new Database(store);
  database.prepare("UPDATE Event SET body = replace(body, ?, ?)").run(from, to);
  database.prepare("UPDATE Summary SET body = replace(body, ?, ?)").run(from, to);
  if (copy) database.prepare("VACUUM INTO ?").run([copy]);
  database.close();
}
