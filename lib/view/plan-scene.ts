import type { Finding } from "../plan/finding";
import { headline } from "../plan/headline";
import { layersOf } from "../plan/layers";
import { findOverlaps } from "../plan/overlap";
import type { Plan, PlanNode } from "../plan/plan";
import { namesOneFile } from "../plan/scope";
import { plural } from "./format";
import { baseName, lookOf, pathLabel, titleOf, waveTitle } from "./node-names";
import type { Box, Figure, Picture, Sketch } from "./picture/picture";
import type { NodeCard, CardStatus, Scene } from "./scene";

/** An invalid plan may use an id twice. The first is drawn, with the finding pinned to it. */
function drawnNodes({ nodes }: Plan): PlanNode[] {
  const seen = new Set<string>();
  return nodes.filter(({ id }) => !seen.has(id) && seen.add(id));
}

function shapeOf({ kind, declared }: PlanNode): Figure["shape"] {
  if (kind === "human-gate") return "line";
  return kind === "merge" && !declared ? "pill" : "card";
}

export function sketchPlan(plan: Plan): Sketch {
  const nodes = drawnNodes(plan);
  const layers = layersOf(nodes);
  return {
    figures: nodes.map((node) => ({
      id: node.id,
      shape: shapeOf(node),
      layer: layers.get(node.id) ?? 0,
      band: node.kind === "human-gate" ? null : node.wave,
      deps: [...new Set(node.deps)],
      hasNote: node.deferred !== undefined,
    })),
    overlaps: findOverlaps(plan),
  };
}

export function planScene(
  plan: Plan,
  picture: Picture,
  findings: Finding[],
  statusOf: (node: PlanNode) => CardStatus,
): Scene {
  const nodes = drawnNodes(plan);
  const inBand = ({ y }: Box): boolean =>
    picture.bands.some((band) => y > band.y && y < band.y + band.height);
  const banded = new Set(picture.boxes.filter(inBand).map(({ id }) => id));
  return {
    picture,
    cards: nodes.map((node) => {
      const card = cardOf(node, findings);
      // A band covers whole layers, and so can pass behind a node that is not in its wave.
      if (node.wave === null && banded.has(node.id)) card.facts.unshift("in no wave");
      return { ...card, ...statusOf(node) };
    }),
    bands: picture.bands.map(({ wave }) => {
      const workers = nodes.filter((node) => node.wave === wave && node.kind === "agent");
      return { wave, title: waveTitle(wave), caption: plural(workers.length, "worker") };
    }),
  };
}

function cardOf(node: PlanNode, findings: Finding[]): NodeCard {
  const title = titleOf(node);
  const summary = shapeOf(node) === "card" || node.declared ? headline(node) : "";
  const paths = node.owns.map(pathLabel);
  return {
    id: node.id,
    look: lookOf(node),
    title,
    summary: summary || paths.join(", "),
    facts: factsOf(node),
    note: noteOf(node),
    dashed: node.script?.author !== undefined,
    swarm: node.swarm && node.swarm.size > 1 ? node.swarm.size : undefined,
    findings: findings
      .filter((finding) => finding.node === node.id)
      .map(({ code, severity }) => ({ code, severity })),
    added: !node.declared,
    keywords: [title, summary, node.role, node.model, ...paths].join("\n").toLowerCase(),
    patterns: node.owns.filter((scope) => !namesOneFile(scope)),
  };
}

function factsOf({ owns, script, role, model, kind, when }: PlanNode): string[] {
  return [
    script?.author && "authored",
    script?.builtIn ? "built in" : script?.runtime,
    kind === "agent" && !["builder", "scaffold"].includes(role) && role,
    when && "conditional",
    kind === "agent" && role !== "smoke" && model,
    filesOf(owns),
  ].flatMap((fact) => fact || []);
}

function filesOf([first, ...others]: PlanNode["owns"]): string | undefined {
  if (!first) return undefined;
  const name = /[*]|\/$/.test(first.path) ? first.path : baseName(first.path);
  return others.length > 0 ? `${name} +${others.length}` : name;
}

function noteOf({ deferred }: PlanNode): string | undefined {
  if (deferred?.cause === "max-workers") return "Waits for a free worker";
  return deferred && `Shares ${baseName(deferred.path)} with ${deferred.node}`;
}
