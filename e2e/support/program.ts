import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";

/** Gives the path of a built program: the one in the variable, or else the one in bin/. */
export function binary(variable: string, name: string): string {
  const path = process.env[variable] ?? fileURLToPath(new URL(`../../bin/${name}`, import.meta.url));
  if (!existsSync(path)) throw new Error(`${path} is missing. Run "make test", or set ${variable}.`);
  return path;
}

/** A running program, with all that it has printed. */
export class Program {
  output = "";
  private readonly child: ChildProcess;
  private readonly closed: Promise<unknown>;

  constructor(path: string, args: string[], env: Record<string, string> = {}) {
    // A clean environment, so that a developer's own keys and settings never reach a test.
    this.child = spawn(path, args, {
      env: { PATH: process.env.PATH, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.closed = once(this.child, "close");
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on("data", (chunk) => {
        this.output += chunk;
      });
    }
  }

  /** Waits for the program to print something, and gives the match. */
  async printed(pattern: RegExp): Promise<string> {
    await expect.poll(() => this.output, { intervals: [20] }).toMatch(pattern);
    return pattern.exec(this.output)?.[0] ?? "";
  }

  async kill(signal: NodeJS.Signals = "SIGKILL") {
    this.child.kill(signal);
    await this.closed;
  }
}
