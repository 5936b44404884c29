const PAGE_SIZE = 20;

export interface Paged<Row> {
  rows: Row[];
  /** Counts from 1. */
  page: number;
  pages: number;
}

/** `wanted` comes from an address, so anything that is no page gives the nearest that is. */
export function pageOf<Row>(all: Row[], wanted: unknown): Paged<Row> {
  const pages = Math.max(1, Math.ceil(all.length / PAGE_SIZE));
  const page = Math.min(pages, Math.max(1, Math.trunc(Number(wanted)) || 1));
  return { rows: all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), page, pages };
}
