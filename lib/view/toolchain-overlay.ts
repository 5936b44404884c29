import type { Plan } from "../plan/plan";
import type { Scene } from "./scene";

/** Marks each node whose commands need a toolchain that a probe did not find. */
export function withMissingToolchains(
  scene: Scene,
  plan: Plan,
  probed: ReadonlyMap<string, boolean>,
): Scene {
  const missing = new Map(
    plan.nodes.map(({ id, kind, script, setup = [], steps = [], acceptance = [] }) => {
      const own = script && !script.builtIn ? [script] : [];
      const commands = [
        ...own,
        ...setup,
        ...steps,
        ...acceptance,
        ...(kind === "merge" ? plan.checks : []),
      ];
      return [
        id,
        commands.find(({ runtime }) => runtime && probed.get(runtime) === false)?.runtime,
      ];
    }),
  );
  return { ...scene, cards: scene.cards.map((card) => ({ ...card, lacks: missing.get(card.id) })) };
}
