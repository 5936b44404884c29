import type { Offer } from "../view/gate/offers";
import { pathLabel } from "../view/node-names";
import { word } from "./output";

export function commandLine(run: string, command: string, ...args: string[]): string {
  return ["wavegate", command, run, ...args].join(" ");
}

/** The command that makes the same decision as a page's button. */
export function commandFor(run: string, request: Offer["request"]): string {
  switch (request.kind) {
    case "approve":
      return request.budget
        ? commandLine(run, "amend", ...flagsFor(request.budget))
        : commandLine(run, "approve");
    case "amend":
      return commandLine(
        run,
        "amend",
        ...flagsFor({ ...request.flags, accept: "accept" in request && request.accept }),
      );
    case "retry": {
      const nodes = request.retries.map(({ node }) => word(node));
      return commandLine(
        run,
        "retry",
        ...nodes,
        ...flagsFor({ note: request.retries[0]?.note, withOutput: request.withOutput }),
      );
    }
    case "grant":
    case "drop": {
      const paths = request.paths.map((file) =>
        typeof file === "string" ? file : pathLabel(file),
      );
      return commandLine(run, request.kind, ...[request.node, ...paths].map(word));
    }
    default: {
      const { kind, ...options } = request;
      return commandLine(run, kind, ...flagsFor(options));
    }
  }
}

/** Every option of a request is the flag of the same name. */
function flagsFor(options: object): string[] {
  return Object.entries(options).flatMap(([key, values]: [string, unknown]) => {
    const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return [values].flat().flatMap((value) => {
      if (value === undefined || value === false) return [];
      if (value === true) return flag;
      return [flag, word(String(value))];
    });
  });
}
