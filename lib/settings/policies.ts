import * as z from "zod";

export const MODES = ["strict", "assisted", "unattended"] as const;
export type Mode = (typeof MODES)[number];

const CLAIM_POLICIES = ["off", "tests", "free"] as const;

const inForce = z.object({
  /** What a worker may take without asking. */
  claim: z.enum(CLAIM_POLICIES),
  /** How often a wave's failed check goes back to its culprit unasked. */
  repairs: z.int().nonnegative(),
  /** How long a worker waits for an answer. With 0, nobody may be asked. */
  askMinutes: z.number().nonnegative(),
  waitForLimit: z.boolean(),
  auto: z.boolean(),
});
/** What a run decides without a person. */
export type Policies = z.infer<typeof inForce>;

/** The same keys as flags, in the config, and in what a person approves. */
export const policyKeys = inForce
  .extend({
    mode: z.enum(MODES),
    /** More paths that cannot be claimed. */
    protect: z.array(z.string()),
    /** Formatters, which run on a merged wave before its checks. */
    fix: z.array(z.string()),
  })
  .partial();
export type PolicyKeys = z.infer<typeof policyKeys>;

const ASSISTED = { claim: "free", repairs: 1, askMinutes: 30, waitForLimit: true } as const;

const DEFAULTS: Record<Mode, Policies> = {
  strict: { claim: "off", repairs: 0, askMinutes: 0, waitForLimit: false, auto: false },
  assisted: { ...ASSISTED, auto: false },
  unattended: { ...ASSISTED, auto: true },
};

/** A mode gives only defaults, so a key that is set holds under any of them. */
export function policiesOf(keys: PolicyKeys): Policies {
  const mode = DEFAULTS[keys.mode ?? "strict"];
  return {
    claim: keys.claim ?? mode.claim,
    repairs: keys.repairs ?? mode.repairs,
    askMinutes: keys.askMinutes ?? mode.askMinutes,
    waitForLimit: keys.waitForLimit ?? mode.waitForLimit,
    auto: keys.auto ?? mode.auto,
  };
}

/**
 * What a proposal freezes: the values and not the mode, whose defaults may change. Whatever is off
 * is absent, so that the hash of a run from before policies still holds.
 */
export function frozenPolicies(keys: PolicyKeys): Omit<PolicyKeys, "mode"> {
  const { claim, repairs, askMinutes, waitForLimit, auto } = policiesOf(keys);
  return {
    ...(claim !== "off" && { claim }),
    ...(repairs > 0 && { repairs }),
    ...(askMinutes > 0 && { askMinutes }),
    ...(waitForLimit && { waitForLimit }),
    ...(auto && { auto }),
    ...(keys.protect?.length && { protect: keys.protect }),
    ...(keys.fix?.length && { fix: keys.fix }),
  };
}

/** The mode that these policies amount to, if they match one. */
export function modeOf(policies: Policies): Mode | undefined {
  const keys = Object.keys(policies) as (keyof Policies)[];
  return MODES.find((mode) => keys.every((key) => DEFAULTS[mode][key] === policies[key]));
}
