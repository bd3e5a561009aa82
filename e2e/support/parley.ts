import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type APIRequestContext, expect } from "@playwright/test";
import { freePort } from "./listen";
import { binary, Program } from "./program";

export const ADMIN = { name: "Admin", email: "admin@example.test", password: "a long password" };

export interface ParleyOptions {
  /** The config file's contents. Without any, the server gets no file. */
  config?: object;
  /** Serves under this sub-path, such as "/ai". */
  prefix?: string;
  env?: Record<string, string>;
}

/** The built server, with a data folder and a port of its own. */
export class Parley {
  /** Its address, with no slash at the end. */
  readonly url: string;
  private program?: Program;

  private constructor(
    readonly folder: string,
    readonly port: number,
    private readonly options: ParleyOptions,
  ) {
    this.url = `http://127.0.0.1:${port}${options.prefix ?? ""}`;
  }

  static async start(options: ParleyOptions = {}): Promise<Parley> {
    const parley = new Parley(await mkdtemp(join(tmpdir(), "parley-e2e-")), await freePort(), options);
    try {
      await parley.run();
    } catch (cause) {
      await parley.stop();
      throw new Error(`Parley did not start:\n${parley.log}`, { cause });
    }
    return parley;
  }

  /** Starts the process, or starts it again after a kill, and waits until it serves. */
  async run() {
    const { config, prefix, env } = this.options;
    const args = ["serve", "--data", join(this.folder, "data"), "--listen", `127.0.0.1:${this.port}`];
    if (config || prefix) {
      const file = join(this.folder, "parley.yaml");
      // JSON is YAML too.
      await writeFile(file, JSON.stringify({ ...config, public_url: prefix && `${this.url}/` }));
      args.push("--config", file);
    }
    this.program = new Program(binary("PARLEY_BIN", "parley"), args, { HOME: this.folder, ...env });
    const health = () => fetch(`${this.url}/healthz`).then(({ status }) => status, String);
    await expect.poll(health, { intervals: [20] }).toBe(200);
  }

  get log(): string {
    return this.program?.output ?? "";
  }

  async setupLink(): Promise<string> {
    return (await this.program?.printed(/http\S+\/setup\?token=\S+(?=\s)/)) ?? "";
  }

  /** Creates the admin. The client keeps the cookie, and so does its browser, if it has one. */
  async setUp(client: APIRequestContext) {
    const token = new URL(await this.setupLink()).searchParams.get("token");
    await expect(await client.post(`${this.url}/api/auth/setup`, { data: { token, ...ADMIN } })).toBeOK();
  }

  /** Ends the process as a crash would. */
  async kill() {
    await this.program?.kill();
  }

  async stop() {
    await this.kill();
    await rm(this.folder, { recursive: true, force: true });
  }
}
