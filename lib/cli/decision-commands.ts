import { Option, type Command } from "commander";
import type { DecisionRequest } from "../control/decide";
import type { LandingChoices } from "../run/landing";
import { runFlagsIn, wholeNumber, withProgress, withRunFlags } from "./flags";
import type { Following } from "./follow";

interface Options extends Following, LandingChoices {
  revision?: number;
  hash?: string;
  answer?: string;
  waiveBaseline?: boolean;
  withoutSending?: boolean;
  withOutput?: boolean;
  note?: string;
  model?: string;
  rerun?: string[];
  keepEarlier?: boolean;
  accept?: string[];
}

const ANSWER = "your answer to the design's gate; later nodes get it as the gate's result";
const UNSENT = "go on although comments have not been sent; they stay with the run";

export function addDecisionCommands(program: Command): void {
  const decision = (
    usage: string,
    description: string,
    request: (args: string[], options: Options) => DecisionRequest,
  ): Command => {
    const command = withProgress(program.command(usage))
      .description(description)
      .option(
        "--revision <n>",
        "refuse if the run has changed since this revision",
        wholeNumber(0),
      );
    return command.action(async () => {
      const { decideAndFollow } = await import("./follow");
      const [run = "", ...args] = command.args;
      await decideAndFollow(run, request(args, command.opts()), command.opts());
    });
  };

  decision(
    "approve <run>",
    "start a run, or put its amendment in force",
    (_, { hash, answer }) => ({
      kind: "approve",
      hash,
      answer,
    }),
  )
    .option("--answer <text>", ANSWER)
    .option("--hash <hash>", "refuse unless this is what awaits approval");
  decision("reject <run>", "turn down a run, or its amendment", () => ({ kind: "reject" }));
  decision(
    "continue <run>",
    "start what lies behind the gate",
    (_, { withoutSending, answer }) => ({
      kind: "continue",
      withoutSending,
      answer,
    }),
  )
    .option("--answer <text>", ANSWER)
    .option("--without-sending", UNSENT);
  decision("send <run>", "give each worker its comments, and run it again", () => ({
    kind: "send",
  }));
  decision(
    "stop <run> [node]",
    "end all work, one node's, or a landing, now; the work is kept",
    ([node]) => ({ kind: "stop", node }),
  );
  decision(
    "say <run> <node> <text>",
    "send a running worker a message, or answer its question",
    ([node = "", text = ""]) => ({ kind: "say", node, text }),
  );
  decision("resume <run>", "go on from the checkpoints", (_, { waiveBaseline }) => ({
    kind: "resume",
    waiveBaseline,
  })).option("--waive-baseline", "go on although the checks fail before any work");

  decision(
    "retry <run> <node...>",
    "run nodes of the latest wave again, or send an authored step back",
    (nodes, { note, model, withOutput }) => ({
      kind: "retry",
      withOutput,
      retries: nodes.map((node) => ({ node, note, model })),
    }),
  )
    .option("--note <text>", "what to tell the worker")
    .option("--with-output", "tell it how the merged wave fails its checks")
    .option("--model <model>", "another model");
  decision(
    "grant <run> <node> <path...>",
    "accept a node's stray changes, or give it a file that it asked for",
    ([node = "", ...paths]) => ({ kind: "grant", node, paths }),
  );
  decision(
    "drop <run> <node> [path...]",
    "discard changes, or the whole node",
    ([node = "", ...paths], { keepEarlier }) => ({ kind: "drop", node, paths, keepEarlier }),
  ).option("--keep-earlier", "discard only the retry, and keep the work that was sent back");

  withRunFlags(
    decision(
      "amend <run> [plan]",
      "revise the plan or the budget, for approval",
      ([file], options) => ({
        kind: "amend",
        file,
        flags: runFlagsIn(options),
        rerun: options.rerun,
        accept: options.accept,
      }),
    ),
  )
    .option("--rerun <node...>", "run these again, instead of those that Wavegate proposes")
    .option("--accept <name...>", "make the plan give these declarations as the tree has them");
  const rewind: Command = decision("rewind <run>", "return to the gate after a wave", () => ({
    kind: "rewind",
    wave: rewind.processedArgs[1] as number,
  })).argument("<wave>", "0 returns to the approval", wholeNumber(0));

  decision("end <run>", "run no more waves; what has merged can still land", () => ({
    kind: "end",
  }));
  decision("discard <run>", "give up a run that is not running; its refs stay", () => ({
    kind: "discard",
  }));
  decision(
    "land <run>",
    "bring the result into your branch",
    (_, { squash, pr, message, title, draft, remote, branch, record, withoutSending }) => ({
      kind: "land",
      ...{ squash, pr, message, title, draft, remote, branch, record, withoutSending },
    }),
  )
    .option("--squash", "as one ordinary commit, with your hooks and signing")
    .addOption(
      new Option("--pr", "push the result and open a pull request, by gh or glab").conflicts(
        "squash",
      ),
    )
    .option("--message <text>", "the commit's message, or how a pull request's body begins")
    .option("--title <text>", "the pull request's title, or the commit's subject")
    .option("--without-sending", UNSENT)
    .option("--record", "write the run's state and reports into its IMPL document")
    .option("--no-record", "do not, although an earlier try at landing asked for it")
    .option("--draft", "open the pull request as a draft")
    .option("--remote <name>", "push there, instead of where git would")
    .option("--branch <name>", "the name of the pushed branch");
}
