import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { decide } from "../../lib/run/decisions";
import { fold } from "../../lib/run/fold";
import { schedule } from "../../lib/run/scheduler";
import { statusOf } from "../../lib/run/status";
import { dice } from "../support/dice";
import { draftOf, proposalOf } from "./documents";
import { FORMATS, randomDraft } from "./drafts";
import { land, review } from "./lander";
import { decideAtRandom, randomHabits } from "./person";
import { ACTIONS } from "./runner";
import { liveNodes, work } from "./workers";
import { World } from "./world";

/** Reading a plan costs more than running it, so sequences share them. */
const PLANS = 300;

/** A person, a runner, workers and crashes, all acting at random on the real fold and scheduler. */
export class Simulation {
  entries = [];
  world = new World();
  /** How each node's latest attempt began. */
  attempts = new Map();
  /** The nodes in whose worktrees the person has made edits that no audit has seen. */
  editedByHand = new Set();
  /** The kinds of the decisions that were accepted, in order. */
  decided = [];
  /** From now on nothing fails. */
  calm = false;

  /** `observe(event, before, simulation)` sees every event once it is folded. */
  constructor(seed, observe = () => {}) {
    this.seed = seed;
    this.random = dice(seed);
    this.observe = observe;
    this.habits = randomHabits(this.random);
    this.laterBadLuck = this.random.pick([1, 1, 4]);
    const draft = randomDraft(dice(-1 - (seed % PLANS)), FORMATS[seed % FORMATS.length]);
    this.record({ type: "run.created", proposal: proposalOf(draft, "h0") });
  }

  record(event) {
    const entry = { v: 1, at: this.entries.length, by: "cli", event };
    const before = this.run;
    this.entries.push(entry);
    this.run = fold("run", [entry], before);
    this.next = { ...schedule(this.run), ...(this.run.landing && { action: { kind: "land" } }) };
    this.observe(event, before, this);
  }

  /** Trouble is most telling once there is a result to spoil, so some sequences save it for then. */
  unlucky(odds) {
    const factor = this.run.contents.wave === null ? 1 : this.laterBadLuck;
    return !this.calm && this.random.chance(Math.min(0.6, odds * factor));
  }

  /** The only way that any check is run, so the world knows of each. */
  runCommand(heads, named, setup) {
    // Reading declarations is never flaky: trees that passed once pass again.
    const isSure =
      named.command === "frozen contracts" && this.world.hasPassed(heads, named, setup);
    const exit = !isSure && this.unlucky(0.1) ? 1 : 0;
    this.world.ran(heads, named, setup, exit);
    return { ...named, exit, ms: 1, tail: "" };
  }

  step() {
    const { state, action } = this.next;
    if (this.run.landing) return this.unlucky(0.3) ? decideAtRandom(this, "running") : land(this);
    const inReview = this.run.requests.length > 0 && (state === "done" || state === "ended");
    if (inReview && this.random.chance(0.3)) return review(this);
    if (state !== "running" || this.unlucky(0.015)) return decideAtRandom(this, state);
    if (this.unlucky(0.02))
      return this.record({ type: "run.halted", state: "interrupted", reason: "It crashed." });
    if (liveNodes(this).length > 0 && this.random.chance(0.3)) return work(this);
    this.perform(action);
  }

  perform(action) {
    const perform = action.kind === "land" ? land : ACTIONS[action.kind];
    assert.ok(perform, `The simulated runner cannot ${action.kind}.`);
    perform(this, action);
  }

  /** Whether it was accepted. */
  decide(decision) {
    const event = decide(this.run, decision);
    if (event.refused) return false;
    this.decided.push(decision.kind);
    this.record(event);
    return true;
  }

  /** The plan and the log in short, for a failure's message. */
  story() {
    let draft = {};
    const changesIn = (proposal) => {
      const before = draft;
      draft = draftOf(proposal);
      const changed = Object.keys(draft).filter(
        (key) => !isDeepStrictEqual(draft[key], before[key]),
      );
      return changed.map((key) => `${key}: ${JSON.stringify(draft[key])}`);
    };
    const lines = this.entries.map(({ event }) => {
      const { type, node, stage, wave, retries, rerun, outcome, results, edits, proposal } = event;
      const exits = results?.map(({ id, exit }) => `${id}=${exit}`);
      const nodes = (retries ?? edits)?.map((one) => one.node);
      const parts = [type, node, stage, wave, nodes, rerun, outcome?.end.kind, exits];
      return [...parts, proposal && changesIn(proposal)].flatMap((part) => part ?? []).join(" ");
    });
    const { state, reason } = statusOf(this.run);
    return `Seed ${this.seed}, ${state} (${reason}):\n${lines.join("\n")}`;
  }
}
