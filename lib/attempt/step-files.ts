import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { Step, StepStatus } from "../plan/design/authored-step";
import { STUB_MARKER } from "../plan/design/step-stub";
import { canonicalJson } from "../text/canonical-json";
import { parseJson } from "../workers/json";
import { writeInside } from "./write-inside";

const verificationSchema = z.object({ sha256: z.string(), contract: z.string(), at: z.number() });
export type Verification = z.infer<typeof verificationSchema>;

export interface Inspection {
  status: StepStatus;
  /** The very bytes that `status` describes. */
  bytes?: Buffer;
  verification?: Verification;
  /** Why it is stale. */
  changed?: "file" | "contract";
  /** No author wrote these bytes. */
  byPerson?: boolean;
}

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

export function contractHash({ contract }: Step): string {
  return sha256(canonicalJson(contract));
}

/** The authored steps of one checkout. Their verifications are kept where no worker can write. */
export class StepFiles {
  constructor(
    private readonly checkout: string,
    private readonly stateHome: string,
  ) {}

  inspect(step: Step): Inspection {
    const bytes = this.read(step.path);
    if (!bytes) return { status: "missing" };
    if (bytes.includes(STUB_MARKER)) return { status: "stub", bytes };

    const record = readIfFile(this.recordOf(step.path));
    const verification = verificationSchema.safeParse(parseJson(String(record))).data;
    // The first release noted no author, and verified only what one had been given.
    const authors = readIfFile(this.recordOf(step.path, "author"))?.toString();
    const isBlank = bytes.toString().trim() === "";
    const byPerson = !isBlank && (authors ?? verification?.sha256) !== sha256(bytes);
    if (!verification) return { status: "authored", bytes, byPerson };
    const known = { bytes, verification, byPerson };
    if (verification.sha256 !== sha256(bytes))
      return { ...known, status: "stale", changed: "file" };
    if (verification.contract !== contractHash(step)) {
      return { ...known, status: "stale", changed: "contract" };
    }
    return { ...known, status: "verified" };
  }

  read(file: string): Buffer | undefined {
    return readIfFile(path.join(this.checkout, file));
  }

  /** The folder ignores itself, so nothing in the repository has to change. */
  write(file: string, content: string | Buffer): void {
    const ignore = path.join(path.dirname(file), ".gitignore");
    if (!existsSync(path.join(this.checkout, ignore))) writeInside(this.checkout, ignore, "*\n");
    writeInside(this.checkout, file, content);
  }

  vouchFor(file: string, bytes: Buffer, contract: string): void {
    const verification: Verification = { sha256: sha256(bytes), contract, at: Date.now() };
    keep(this.recordOf(file), JSON.stringify(verification));
  }

  /** Notes what an author wrote, so that any other version is known to be a person's. */
  credit(file: string, content: string | Buffer): void {
    keep(this.recordOf(file, "author"), sha256(content));
  }

  forget(file: string): void {
    rmSync(this.recordOf(file), { force: true });
  }

  private recordOf(file: string, kind = "json"): string {
    return path.join(this.stateHome, "steps", `${sha256(path.join(this.checkout, file))}.${kind}`);
  }
}

function keep(record: string, text: string): void {
  mkdirSync(path.dirname(record), { recursive: true, mode: 0o700 });
  writeInside(path.dirname(record), path.basename(record), text);
}

function readIfFile(file: string): Buffer | undefined {
  return existsSync(file) && statSync(file).isFile() ? readFileSync(file) : undefined;
}
