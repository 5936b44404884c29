import { UserError } from "../plan/user-error";
import type { SettingKey } from "../settings/fields";

/** An obstacle that one setting removes. The terminal names its flag, and a page shows its field. */
export class NeedsSetting extends UserError {
  constructor(
    readonly key: SettingKey,
    /** What is wrong, without the advice to pass a flag. */
    readonly fact: string,
    message: string,
  ) {
    super(message);
  }
}

/** By shape, because the dashboard and the command line each bundle their own copy of a class. */
export function needsSetting(error: Error): error is NeedsSetting {
  return "fact" in error;
}
