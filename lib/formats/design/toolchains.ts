import { present } from "../shape";
import type { Design } from "./schema";

export interface Toolchain {
  /** Patterns for the programs that a command may start. */
  executables: string[];
  /** The command that exits 0 where the toolchain is installed. */
  probe: string;
}

/** Name to executables, and the probe where it is not the first executable's `--version`. */
const BUILT_IN: Record<string, [executables: string, probe?: string]> = {
  shell: ["bash sh zsh dash", "sh -c true"],
  powershell: [
    "pwsh pwsh.exe powershell powershell.exe",
    "pwsh -NoProfile -Command $PSVersionTable.PSVersion",
  ],
  cmd: ["cmd cmd.exe", "cmd /c ver"],
  python: ["python3* python python.exe py py.exe"],
  uv: ["uv uvx"],
  poetry: ["poetry"],
  node: ["node npm npx pnpm yarn corepack"],
  bun: ["bun bunx"],
  deno: ["deno"],
  go: ["go gofmt", "go version"],
  rust: ["cargo rustc rustup"],
  haskell: ["ghc runghc cabal stack"],
  ruby: ["ruby bundle rake gem"],
  java: ["java javac mvn gradle gradlew mvnw gradlew.bat", "java -version"],
  kotlin: ["kotlin kotlinc gradle gradlew", "kotlinc -version"],
  scala: ["sbt scala scala-cli", "sbt --script-version"],
  dotnet: ["dotnet dotnet.exe"],
  swift: ["swift xcodebuild"],
  r: ["Rscript R"],
  julia: ["julia"],
  elixir: ["elixir mix iex"],
  erlang: ["erl rebar3 escript", "rebar3 version"],
  ocaml: ["dune opam ocaml"],
  perl: ["perl prove"],
  php: ["php composer"],
  lua: ["lua luajit luarocks", "lua -v"],
  dart: ["dart flutter"],
  zig: ["zig", "zig version"],
  "c-cpp": ["cc gcc g++ clang clang++ cl cl.exe"],
  make: ["make gmake nmake just task"],
  cmake: ["cmake ctest cpack"],
  bazel: ["bazel bazelisk"],
  nix: ["nix nix-shell"],
  docker: ["docker podman"],
};

/** The built-in toolchains, with those that the design adds or replaces. */
export function toolchainsOf(design: Pick<Design, "toolchains">): Map<string, Toolchain> {
  const toolchains = new Map<string, Toolchain>();
  for (const [name, [names, probe]] of Object.entries(BUILT_IN)) {
    const executables = names.split(" ");
    toolchains.set(name, {
      executables,
      probe: probe ?? `${executables[0]?.replace("*", "")} --version`,
    });
  }
  for (const [name, own] of Object.entries(design.toolchains ?? {})) {
    toolchains.set(name, { executables: present(own?.executables), probe: own?.version ?? "" });
  }
  return toolchains;
}

/** The runtimes in which an agent can write a step. */
export const AUTHORABLE = new Map([
  ["shell", { extension: "sh", interpreters: ["bash"] }],
  ["powershell", { extension: "ps1", interpreters: ["pwsh", "pwsh.exe"] }],
  ["ruby", { extension: "rb", interpreters: ["ruby"] }],
  ["node", { extension: "mjs", interpreters: ["node"] }],
  ["python", { extension: "py", interpreters: ["python3*", "python", "py"] }],
]);

export function stepsFolder(designName = ""): string {
  return `.claude/workflows/${designName}.steps/`;
}

export function stepPath(designName: string | undefined, node: string, runtime = ""): string {
  return `${stepsFolder(designName)}${node}.${AUTHORABLE.get(runtime)?.extension ?? "txt"}`;
}
