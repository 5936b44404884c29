/** The store cannot be used. The message names the cause and a way on. */
export class StoreError extends Error {
  override name = "StoreError";
}

export function explainStoreFailure(error: unknown, file: string): StoreError {
  if (error instanceof StoreError) return error;
  const cause = error instanceof Error ? error : new Error(String(error));
  const text = `${cause.message} ${JSON.stringify(cause)}`;
  const explanation = /SQLITE_FULL|disk is full|ENOSPC|disk I\/O/i.test(text)
    ? "cannot be written, most likely because its disk is full. Free some space and try again"
    : /SQLITE_BUSY|locked|timed out|SocketTimeout/i.test(text)
      ? "is locked by another program. Close that program and try again"
      : /NOTADB|CORRUPT|malformed|not a database/i.test(text)
        ? "is damaged. Restore it or move it aside; every run's work is still in its repository, " +
          "under refs/wavegate/ and on its result branch"
        : `cannot be used: ${cause.message.trim().split("\n").at(-1)}`;
  return new StoreError(`The store ${file} ${explanation}.`, { cause });
}
