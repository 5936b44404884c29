import { symptomsOf, type Symptoms } from "./symptoms";

/** One run of the check on part of a wave. */
export interface Trial {
  passed: boolean;
  output: string;
}

/** `same` is the wave's failure, or part of it. `other` is a failure that the wave does not show. */
export type Outcome = "passes" | "same" | "other";

/** Runs a check on parts of a wave, and compares each result with the wave's own failure. */
export class Trials {
  runs = 0;
  private readonly results = new Map<string, Symptoms | null>();
  private readonly harmless = new Set<string>();
  private readonly sought = new Set<string>();
  private inherited: Set<string> | null = null;

  constructor(
    private readonly attempt: (nodes: string[]) => Promise<Trial>,
    private readonly limit: number,
  ) {}

  get exhausted(): boolean {
    return this.runs >= this.limit;
  }

  /** `null` when the check passes. */
  async run(nodes: string[]): Promise<Symptoms | null> {
    const { passed, output } = await this.attempt(nodes);
    this.runs += 1;
    const symptoms = symptomsOf(output);
    if (passed) symptoms.lines.forEach((line) => this.harmless.add(line));
    this.results.set(keyOf(nodes), passed ? null : symptoms);
    return passed ? null : symptoms;
  }

  seek(failure: Symptoms): void {
    failure.complaints.forEach((line) => this.sought.add(line));
  }

  /** From now on, to fail only as the tree without the wave does counts as passing. */
  inherit(failure: Symptoms): void {
    this.inherited = failure.complaints;
    failure.lines.forEach((line) => this.harmless.add(line));
  }

  async outcome(nodes: string[]): Promise<Outcome> {
    const known = this.results.get(keyOf(nodes));
    if (known !== undefined) return this.judge(known);
    return this.exhausted ? "other" : this.afresh(nodes);
  }

  async afresh(nodes: string[]): Promise<Outcome> {
    return this.judge(await this.run(nodes));
  }

  /** What an earlier run printed that no passing run has. */
  printed(nodes: string[], part: keyof Symptoms): string[] {
    return this.telling(this.results.get(keyOf(nodes))?.[part]);
  }

  private judge(symptoms: Symptoms | null): Outcome {
    if (!symptoms) return "passes";
    const complaints = this.telling(symptoms.complaints);
    if (complaints.length === 0 && this.inherited) return "passes";
    if (complaints.length === 0) return this.telling(this.sought).length === 0 ? "same" : "other";
    return complaints.every((line) => this.sought.has(line)) ? "same" : "other";
  }

  private telling(lines: Iterable<string> = []): string[] {
    return [...lines].filter((line) => !this.harmless.has(line));
  }
}

function keyOf(nodes: string[]): string {
  return JSON.stringify(nodes.toSorted());
}
