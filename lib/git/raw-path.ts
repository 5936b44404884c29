// A file name need not be UTF-8, so those that go back to git or to the disk are read as `latin1`.

export function pathBytes(dir: string, rawPath: string): Buffer {
  return Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(rawPath, "latin1")]);
}

/** The folders that lead to a file, from the top down. */
export function foldersOf(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index));
}
