import { executedBy } from "../plan/design/acceptance";
import type { Plan } from "../plan/plan";
import type { Scene } from "./scene";

/** Marks each node whose commands need a toolchain that a probe did not find. */
export function withMissingToolchains(
  scene: Scene,
  plan: Plan,
  probed: ReadonlyMap<string, boolean>,
): Scene {
  const missing = new Map(
    plan.nodes.map((node) => {
      const commands = [...executedBy(node), ...(node.kind === "merge" ? plan.checks : [])];
      const lacking = commands.find(({ runtime }) => runtime && probed.get(runtime) === false);
      return [node.id, lacking?.runtime];
    }),
  );
  return { ...scene, cards: scene.cards.map((card) => ({ ...card, lacks: missing.get(card.id) })) };
}
