import { binary, Program } from "./program";

/** What the fake model does with one request. See internal/llm/llmtest. */
export interface Reply {
  reasoning?: string;
  /** Streamed word by word. {{result}} stands for the last tool result. */
  text?: string;
  calls?: { name: string; arguments?: string }[];
  finish?: "length";
  delayMs?: number;
  silenceMs?: number;
  endless?: boolean;
  cut?: boolean;
  status?: number;
  error?: string;
  times?: number;
  then?: Reply;
}

export interface ModelRequest {
  model: string;
  system: string;
  /** The request as it was sent. */
  body: Record<string, unknown>;
  messages: {
    role: string;
    text: string;
    images?: { mediaType: string; width: number; height: number }[];
    calls?: { name: string; arguments: string; result: string }[];
  }[];
}

/** The answer to anything that has no script. */
export const HELLO = "Hello from the fake model.";

export function call(name: string, args: object = {}) {
  return { name, arguments: JSON.stringify(args) };
}

/** Gives `first` to the first request, and `rest` to every later one. */
export function firstThen(first: Reply, rest: Reply): Reply {
  // biome-ignore lint/suspicious/noThenProperty: it is the fake model's own name, and not a function
  return { ...first, times: 1, then: rest };
}

/** Gives "1 2 3 ...". */
export function countTo(last: number): string {
  return Array.from({ length: last }, (_, i) => i + 1).join(" ");
}

/** A model provider that answers from scripts. */
export class FakeModel {
  private constructor(
    private readonly program: Program,
    readonly url: string,
  ) {}

  static async start(...flags: string[]): Promise<FakeModel> {
    const program = new Program(binary("FAKEMODEL_BIN", "fakemodel"), flags);
    return new FakeModel(program, await program.printed(/http:\S+(?=\n)/));
  }

  /** Its entry for a config file, with the models fake/small and fake/large. */
  get provider() {
    const models = ["small", "large"].map((id) => ({ id, context_window: 128_000 }));
    return { id: "fake", kind: "openai-chat", base_url: `${this.url}/v1`, models };
  }

  /** Answers a question that contains `match` with one reply for each step. */
  async script(match: string, ...replies: Reply[]) {
    const response = await fetch(`${this.url}/script`, {
      method: "POST",
      body: JSON.stringify({ match, replies }),
    });
    if (!response.ok) throw new Error(await response.text());
  }

  async requests(): Promise<ModelRequest[]> {
    return (await fetch(`${this.url}/requests`)).json();
  }

  /** Gives the requests for embeddings, pictures and searches. Their texts are their messages. */
  async sideRequests(): Promise<ModelRequest[]> {
    return (await fetch(`${this.url}/side`)).json();
  }

  /** Counts the replies that are being streamed. */
  async active(): Promise<number> {
    return (await fetch(`${this.url}/active`)).json();
  }

  stop() {
    return this.program.kill();
  }
}
