import type { Finding } from "./finding";

/** A mistake that the person can put right. The message says how; no stack trace is shown. */
export class UserError extends Error {
  override name = "UserError";

  constructor(
    message: string,
    readonly findings?: Finding[],
  ) {
    super(message);
  }
}

/** By name, because the dashboard and the command line each bundle their own copy of a class. */
export function isExplained(error: unknown): error is Error {
  return error instanceof Error && ["UserError", "GitError", "StoreError"].includes(error.name);
}
