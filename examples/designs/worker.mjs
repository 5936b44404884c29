// A scripted stand-in for the agents of settle-up.design.json. No model is called: builders copy
// the files that the demo project has prepared, and every other role gives a fixed answer.
import { copyFileSync, cpSync, writeFileSync } from "node:fs";

const { WAVEGATE_NODE: node, WAVEGATE_ROLE: role, WAVEGATE_FILES, WAVEGATE_RESULT } = process.env;

function work() {
  switch (role) {
    case "author": {
      const [path] = JSON.parse(WAVEGATE_FILES);
      copyFileSync(new URL("undocumented.mjs", import.meta.url), path);
      return { path, notes: "Copied a prepared script." };
    }
    case "referee":
      return { winner: `${node}:2`, reason: "A scripted referee always takes the second." };
    case "reviewer":
      return { blocking: true, findings: ["No page explains settling up."] };
    default:
      cpSync(`scripted/${node}`, ".", { recursive: true });
      return { summary: `Copied the files prepared for ${node}.` };
  }
}

console.log("I am a scripted worker, and no model is involved.");
writeFileSync(WAVEGATE_RESULT, JSON.stringify(work()));
