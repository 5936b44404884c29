import type { Box, Picture, Sketch } from "../../lib/view/picture/picture";

function collide(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** What is wrong with a picture. Only an invalid plan may have upward links or crossing bands. */
export function pictureFaults({ figures }: Sketch, picture: Picture, valid: boolean): string[] {
  const { boxes, bands, links, arcs, width, height } = picture;
  const boxOf = new Map(boxes.map((box) => [box.id, box]));
  const faults: string[] = [];

  for (const { id, band: wave } of figures) {
    const box = boxOf.get(id);
    const band = bands.find((candidate) => candidate.wave === wave);
    if (!box) faults.push(`${id} is not drawn`);
    else if (box.x < -width / 2 || box.x + box.width > width / 2 || box.y + box.height > height)
      faults.push(`${id} is outside the picture`);
    else if (
      wave !== null &&
      !(band && band.y < box.y && box.y + box.height < band.y + band.height)
    )
      faults.push(`${id} is outside its band`);
  }
  boxes.forEach((box, index) => {
    const other = boxes.slice(index + 1).find((candidate) => collide(box, candidate));
    if (other) faults.push(`${box.id} collides with ${other.id}`);
  });
  if ([...links, ...arcs].some(({ path }) => /NaN|undefined|Infinity/.test(path)))
    faults.push("a path has no coordinates");
  if (!valid) return faults;

  for (const { id, deps } of figures) {
    for (const dep of deps) {
      const [from, to] = [boxOf.get(dep), boxOf.get(id)];
      if (!links.some((link) => link.from === dep && link.to === id))
        faults.push(`${dep} has no link to ${id}`);
      if (!from || !to || from.y + from.height >= to.y) faults.push(`${dep} is not above ${id}`);
    }
  }
  const cards = boxes.filter(({ shape }) => shape === "card");
  for (const { from, to, path } of links) {
    // Each curve ends level with a row's edge, so a link that avoids cards has a lane in each row.
    const stops = [...path.matchAll(/(-?[\d.]+) (-?[\d.]+)(?=C|$)/g)].map(([, x, y]) => ({
      x: Number(x),
      y: Number(y),
    }));
    const [first, last] = [boxOf.get(from).row, boxOf.get(to).row];
    const hit = cards.find((card) => {
      if (card.row <= first || card.row >= last) return false;
      const lane = stops.find(({ y }) => y === card.y);
      return !lane || (lane.x > card.x && lane.x < card.x + card.width);
    });
    if (hit) faults.push(`the link from ${from} to ${to} runs through ${hit.id}`);
  }
  bands.forEach((band, index) => {
    const above = bands[index - 1];
    if (above && (above.wave >= band.wave || above.y + above.height > band.y))
      faults.push(`band ${band.wave} is not below band ${above.wave}`);
  });
  return faults;
}
