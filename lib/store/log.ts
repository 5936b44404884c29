import type * as z from "zod";
import { EVENT_VERSION } from "../run/events";
import { sql, storeFile } from "./database";
import { StoreError } from "./store-error";

const CACHED_FOLDS = 32;

export type Unstamped<Entry> = Omit<Entry, "v" | "at">;
type Decide<State, Draft> = (state: State) => Draft | null | Promise<Draft | null>;

export function stamp<Draft>(draft: Draft): Draft & { v: typeof EVENT_VERSION; at: number } {
  return { v: EVENT_VERSION, at: Date.now(), ...draft };
}

/** The events of runs, or of scouts, and what they fold to. */
export class Log<State extends { seq: number }, Entry> {
  /** Logs only grow, so a fold stays valid and needs only the events after it. */
  private readonly folds = new Map<string, State>();

  constructor(
    private readonly kind: "run" | "scout",
    private readonly schema: z.ZodType<Entry>,
    private readonly fold: (id: string, entries: Entry[], known?: State) => State,
  ) {}

  entries = async (id: string, afterSeq = 0): Promise<Entry[]> => {
    const rows = await sql<[number, string]>`
      SELECT "seq", "body" FROM "Event" WHERE "run" = ${id} AND "seq" > ${afterSeq} ORDER BY "seq"`;
    return (isScoutId(id) === (this.kind === "scout") ? rows : []).map(([seq, body]) => {
      try {
        return this.schema.parse(JSON.parse(body));
      } catch (cause) {
        const work =
          this.kind === "run" ? `; its work is in its repository, under refs/wavegate/${id}/` : "";
        throw new StoreError(
          `Event ${seq} of the ${this.kind} ${id} is from a newer Wavegate, or damaged. Upgrade to open it${work}.`,
          { cause },
        );
      }
    });
  };

  read = async (id: string): Promise<State | null> => {
    const known = this.folds.get(storeFile() + id);
    const entries = await this.entries(id, known?.seq);
    return entries.length === 0 ? (known ?? null) : this.advance(id, entries, known);
  };

  /** `null` when the id is taken. */
  create = (id: string, draft: Unstamped<Entry>): Promise<State | null> => this.insert(id, draft);

  /**
   * The one write path: fold, decide, insert; and if another writer got there first, decide again.
   * `decide` returns `null` to write nothing.
   */
  append = async (id: string, decide: Decide<State, Unstamped<Entry>>): Promise<State> => {
    const state = await this.read(id);
    if (!state) throw new StoreError(`There is no ${this.kind} named ${id}.`);
    const draft = await decide(state);
    return draft ? ((await this.insert(id, draft, state)) ?? this.append(id, decide)) : state;
  };

  private async insert(id: string, draft: Unstamped<Entry>, known?: State): Promise<State | null> {
    // Parsed on the way in, so that nothing is stored that could not be read back.
    const entry = this.schema.parse(stamp(draft));
    const inserted = await sql<[number]>`
      INSERT INTO "Event" ("run", "seq", "body")
      VALUES (${id}, ${(known?.seq ?? 0) + 1}, ${JSON.stringify(entry)})
      ON CONFLICT DO NOTHING RETURNING "seq"`;
    return inserted.length === 1 ? this.advance(id, [entry], known) : null;
  }

  private advance(id: string, entries: Entry[], known?: State): State {
    const state = this.fold(id, entries, known);
    this.folds.delete(storeFile() + id);
    this.folds.set(storeFile() + id, state);
    for (const key of [...this.folds.keys()].slice(0, -CACHED_FOLDS)) this.folds.delete(key);
    return state;
  }
}

/** A run's id ends in a hyphen and four digits, so no run can have such a name. */
export const isScoutId = (id: string): boolean => /^scout-[0-9a-f]{8}$/.test(id);
