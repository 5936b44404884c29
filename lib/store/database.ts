import { mkdir, open, readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { PrismaLibSql } from "@prisma/adapter-libsql";
import type { PrismaClient } from "./generated/client";
import { stateHome } from "./paths";
import { explainStoreFailure, StoreError } from "./store-error";

const BUSY_TIMEOUT_MS = 5_000;

const clients = new Map<string, Promise<PrismaClient>>();

export function storeFile(): string {
  return path.join(stateHome(), "store.db");
}

/**
 * Runs queries on the store. They are single statements only: between processes, interactive
 * transactions fail at once in spite of the busy timeout.
 */
export async function withStore<T>(query: (store: PrismaClient) => Promise<T>): Promise<T> {
  const file = storeFile();
  const client = clients.get(file) ?? connect(file);
  clients.set(file, client);
  client.catch(() => clients.delete(file));
  try {
    return await query(await client);
  } catch (error) {
    throw explainStoreFailure(error, file);
  }
}

async function connect(file: string): Promise<PrismaClient> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  // Created here so that it is private; SQLite gives its side files the same mode. Never opened
  // once it exists, because closing any descriptor drops this process's locks on the file.
  await open(file, "wx", 0o600).then(
    (handle) => handle.close(),
    () => undefined,
  );

  const [{ PrismaLibSql }, { PrismaClient }] = await Promise.all([
    import("@prisma/adapter-libsql"),
    import("./generated/client"),
  ]);
  const adapter = new PrismaLibSql({ url: pathToFileURL(file).href, timeout: BUSY_TIMEOUT_MS });
  await migrate(adapter, file);
  return new PrismaClient({ adapter });
}

/** Applies Prisma's migration files directly, so that its native engine is never needed. */
async function migrate(adapter: PrismaLibSql, file: string): Promise<void> {
  const folder = path.join(process.env.WAVEGATE_ROOT ?? process.cwd(), "prisma", "migrations");
  const migrations = (await readdir(folder)).filter((name) => /^\d/.test(name)).sort();
  const connection = await adapter.connect();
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
  if (applied < migrations.length) {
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
      const anotherProcessDidIt = (await version()) === migrations.length;
      if (!anotherProcessDidIt) throw error;
    }
  }
  await connection.dispose();
}
