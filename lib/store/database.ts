import { mkdir, open } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { PrismaLibSql } from "@prisma/adapter-libsql";
import type { PrismaClient } from "./generated/client";
import { migrate, type Connection } from "./migrate";
import { stateHome } from "./paths";
import { explainStoreFailure } from "./store-error";

const BUSY_TIMEOUT_MS = 5_000;

interface Store {
  adapter: PrismaLibSql;
  connection: Connection;
  client?: Promise<PrismaClient>;
}

// The dashboard's pages are bundled apart from the command that serves them, and share its client.
const shared = globalThis as { wavegateStores?: Map<string, Promise<Store>> };
const stores = (shared.wavegateStores ??= new Map<string, Promise<Store>>());

export function storeFile(): string {
  return path.join(stateHome(), "store.db");
}

/** Single statements only: between processes, interactive transactions ignore the busy timeout. */
async function withStore<T>(use: (store: Store) => Promise<T>): Promise<T> {
  const file = storeFile();
  const store = stores.get(file) ?? connect(file);
  stores.set(file, store);
  store.catch(() => stores.delete(file));
  try {
    return await use(await store);
  } catch (error) {
    throw explainStoreFailure(error, file);
  }
}

/** Prisma Client takes a second to load its query compiler, so nothing that a run needs uses it. */
export function withClient<T>(query: (client: PrismaClient) => Promise<T>): Promise<T> {
  return withStore(async (store) => {
    store.client ??= import("./generated/client").then(
      ({ PrismaClient }) => new PrismaClient({ adapter: store.adapter }),
    );
    return query(await store.client);
  });
}

/** One statement through Prisma's driver adapter. Values are bound, never spliced into the SQL. */
export function sql<Row extends unknown[] = []>(
  parts: TemplateStringsArray,
  ...args: (string | number)[]
): Promise<Row[]> {
  const argTypes = args.map(
    (value) =>
      ({ scalarType: typeof value === "number" ? "int" : "string", arity: "scalar" }) as const,
  );
  return withStore(async ({ connection }) => {
    const { rows } = await connection.queryRaw({ sql: parts.join("?"), args, argTypes });
    return rows as Row[];
  });
}

export function openStore(): Promise<void> {
  return withStore(async () => undefined);
}

async function connect(file: string): Promise<Store> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  // Created here so that it is private; SQLite gives its side files the same mode. Never opened
  // once it exists, because closing any descriptor drops this process's locks on the file.
  await open(file, "wx", 0o600).then(
    (handle) => handle.close(),
    () => undefined,
  );

  // Left for Node to find: Turbopack would reach it through a symlink, which `npm pack` drops.
  const { PrismaLibSql } = await import(/* turbopackIgnore: true */ "@prisma/adapter-libsql");
  const adapter = new PrismaLibSql({ url: pathToFileURL(file).href, timeout: BUSY_TIMEOUT_MS });
  const connection = await adapter.connect();
  await migrate(connection, file);
  return { adapter, connection };
}
