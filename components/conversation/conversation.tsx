import clsx from "clsx";
import type { ReactNode } from "react";
import type { NodeConversation } from "@/lib/view/node-conversation";
import { MessageBox } from "./message-box";

interface ConversationProps {
  run: string;
  node: string;
  revision: number;
  conversation: NodeConversation;
}

export function Conversation({ run, node, revision, conversation }: ConversationProps): ReactNode {
  const { messages, isAsking, unreachable, canRetry } = conversation;
  return (
    <div className="space-y-4">
      {messages.length === 0 ? (
        <p className="text-faint">Nothing has been said beyond its brief.</p>
      ) : (
        <ol aria-label="Conversation" className="space-y-2.5">
          {messages.map(({ from, heading, text, fate }, index) => (
            <li
              key={index}
              className={clsx(
                "space-y-1 rounded-lg px-3 py-2",
                from === "worker" ? "mr-6 border" : "ml-6",
                from === "person" && "bg-accent-soft",
                from === "wavegate" && "bg-sunken",
              )}
            >
              <p className="flex flex-wrap justify-between gap-x-3 text-xs">
                <span className="font-semibold">{heading}</span>
                <span className="text-muted">{fate}</span>
              </p>
              <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
            </li>
          ))}
        </ol>
      )}
      <MessageBox
        run={run}
        node={node}
        answers={isAsking}
        retryAt={canRetry ? revision : undefined}
      />
      {unreachable && <p className="text-xs text-faint">{unreachable}</p>}
    </div>
  );
}
