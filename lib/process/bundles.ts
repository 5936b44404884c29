import path from "node:path";

export function packageRoot(): string {
  return process.env.WAVEGATE_ROOT ?? process.cwd();
}

export function bundlePath(name: string): string {
  return path.join(packageRoot(), "dist", name);
}
