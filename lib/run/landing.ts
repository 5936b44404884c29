import * as z from "zod";

const words = z
  .string()
  .trim()
  .min(1, "This cannot be empty. Leave it out to get the default.")
  .max(50_000, "This can have at most 50,000 characters.")
  .optional();

/** How a person wants a run landed. */
export const landingChoicesSchema = z.object({
  squash: z.boolean().optional(),
  pr: z.boolean().optional(),
  message: words,
  title: words,
  draft: z.boolean().optional(),
  remote: words,
  branch: words,
  /** Whether to write the run into its IMPL document. Unset, the last choice holds. */
  record: z.boolean().optional(),
});
export type LandingChoices = z.infer<typeof landingChoicesSchema>;

/** `pushed` is a branch with no request that Wavegate knows of; its `url` opens one. */
const REQUEST_STATES = ["pushed", "draft", "open", "closed", "merged"] as const;

/** One repository's result, pushed for review. */
export const requestSchema = z.object({
  repo: z.string(),
  remote: z.string(),
  branch: z.string(),
  /** The commit that Wavegate last pushed. */
  head: z.string(),
  /** The run's own commit below it, where `head` adds the plan's record. */
  result: z.string().optional(),
  url: z.string().nullable(),
  state: z.enum(REQUEST_STATES),
});
export type PullRequest = z.infer<typeof requestSchema>;

/** Why these choices do not go together, if they do not. None is ever ignored. */
export function conflictIn(choices: LandingChoices): string | null {
  const { squash, pr, draft, remote, branch, title, message } = choices;
  if (pr) {
    return squash
      ? "Choose --squash or --pr. A pull request is squashed where it is merged."
      : null;
  }
  const stray = draft ? "--draft" : remote ? "--remote" : branch ? "--branch" : null;
  if (stray) return `${stray} is for a pull request. Add --pr.`;
  return title && message ? "A commit's title is the first line of --message. Give one." : null;
}

/** What was chosen for a landing that was refused still holds for the next of its kind. */
export function withEarlier(choices: LandingChoices, earlier: LandingChoices): LandingChoices {
  if (!choices.squash !== !earlier.squash || !choices.pr !== !earlier.pr) return choices;
  if (!choices.pr && (choices.title || choices.message)) return choices;
  const given = Object.entries(choices).filter(([, value]) => value !== undefined);
  return { ...earlier, ...Object.fromEntries(given) };
}
