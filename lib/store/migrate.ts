import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import type { PrismaLibSql } from "@prisma/adapter-libsql";
import { StoreError } from "./store-error";

export type Connection = Awaited<ReturnType<PrismaLibSql["connect"]>>;

/** Applies Prisma's migration files directly, so that its native engine is never needed. */
export async function migrate(connection: Connection, file: string): Promise<void> {
  const folder = path.join(process.env.WAVEGATE_ROOT ?? process.cwd(), "prisma", "migrations");
  const migrations = (await readdir(folder)).filter((name) => /^\d/.test(name)).sort();
  const version = async (): Promise<number> => {
    const { rows } = await connection.queryRaw({
      sql: "PRAGMA user_version",
      args: [],
      argTypes: [],
    });
    return Number(rows[0]?.[0]);
  };

  const applied = await version();
  if (applied > migrations.length) {
    throw new StoreError(`The store ${file} is from a newer Wavegate. Upgrade to open it.`);
  }
  if (applied === migrations.length) return;

  const scripts = await Promise.all(
    migrations
      .slice(applied)
      .map((name) => readFile(path.join(folder, name, "migration.sql"), "utf8")),
  );
  const stamp = `PRAGMA user_version = ${migrations.length};`;
  // Changing the journal mode does not wait for a lock, and the process that holds one sets it.
  await connection.executeScript("PRAGMA journal_mode = WAL").catch(() => undefined);
  try {
    await connection.executeScript(["BEGIN IMMEDIATE;", ...scripts, stamp, "COMMIT;"].join("\n"));
  } catch (error) {
    await connection.executeScript("ROLLBACK").catch(() => undefined);
    const anotherProcessDidIt = (await version()) === migrations.length;
    if (!anotherProcessDidIt) throw error;
  }
}
