import { HUNK_HEADER } from "./patch";

export interface Stub {
  path: string;
  line: number;
  text: string;
}

/** In the syntax that git and JavaScript share. It lets git skip the files that have no marker. */
export const STUB_WORDS = "TODO|FIXME|XXX|[Nn]ot ?(yet )?[Ii]mplemented|unimplemented!|todo!";

const MARKER = new RegExp(`(?<![A-Za-z0-9_])(${STUB_WORDS})(Error|Exception)?(?![A-Za-z0-9_])`);
const MAX_QUOTE = 160;

/** The added lines of a patch that admit to unfinished work. */
export function findStubs(patch: string): Stub[] {
  const stubs: Stub[] = [];
  let path = "";
  let line: number | null = null;
  for (const row of patch.split("\n")) {
    const header = HUNK_HEADER.exec(row);
    if (header) line = Number(header[2]);
    else if (row.startsWith("diff ")) line = null;
    else if (line === null) path = /^\+\+\+ "?b\/(.*?)"?\t?$/.exec(row)?.[1] ?? path;
    else if (row.startsWith(" ")) line += 1;
    else if (row.startsWith("+")) {
      if (MARKER.test(row))
        stubs.push({ path, line, text: row.slice(1).trim().slice(0, MAX_QUOTE) });
      line += 1;
    }
  }
  return stubs;
}
