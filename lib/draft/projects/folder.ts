/** One folder of the base commit. */
export interface Folder {
  isRoot: boolean;
  names: string[];
  /** The first file at any depth whose path from here matches. */
  find(pattern: RegExp): string | undefined;
  has(name: string): boolean;
  /** Empty if there is no such file. */
  read(name: string): Promise<string>;
}

export interface ProjectCommands {
  install: string[];
  check: string[];
  /** Its commands also serve the projects of its kind in the folders below. */
  coversBelow?: boolean;
}
