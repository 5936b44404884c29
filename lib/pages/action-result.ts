import { needsSetting } from "../draft/needs-setting";
import { isExplained } from "../plan/user-error";

/** Next hides a thrown error's message from the page, so a refusal travels as a value. */
export interface ActionResult {
  error?: string;
}

export type Or<Result> = Promise<Result | { error: string }>;

export async function explained<Result extends object>(work: () => Promise<Result>): Or<Result> {
  try {
    return await work();
  } catch (error) {
    if (isExplained(error)) return { error: needsSetting(error) ? error.fact : error.message };
    throw error;
  }
}
