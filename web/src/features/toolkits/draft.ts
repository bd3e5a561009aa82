import type { components } from "@/api/schema";
import type { Toolkit } from "@/api/types";

type Schemas = components["schemas"];

/** A toolkit as its form holds it. */
export interface Draft {
  name: string;
  kind: Toolkit["kind"];
  url: string;
  headers: Schemas["Header"][];
  shared: boolean;
  preset?: Preset;

  signIn: "none" | "secret" | "oauth";
  secretId: string;
  secretAs: NonNullable<Schemas["SecretUse"]["as"]>;
  secretHeader: string;
  clientId: string;
  clientSecret: string;
  authUrl: string;
  tokenUrl: string;
  scopes: string;

  /** The document that was read last. Empty for the saved one. */
  source: SpecSource;
  operations: string[];
  rowLimit?: number;
}

export type SpecSource = Pick<Schemas["SpecRequest"], "spec" | "specUrl">;

export const presets = {
  jira: { name: "Jira", url: "https://mcp.atlassian.com/v1/mcp", signIn: "oauth" },
  github: { name: "GitHub", url: "https://api.githubcopilot.com/mcp/", signIn: "secret" },
  slack: { name: "Slack", url: "https://mcp.slack.com/mcp", signIn: "oauth" },
} satisfies Record<string, Partial<Draft>>;

export type Preset = keyof typeof presets;

export function draftOf({ secret, oauth, ...toolkit }: Partial<Toolkit> = {}): Draft {
  return {
    name: toolkit.name ?? "",
    kind: toolkit.kind ?? "mcp",
    url: toolkit.url ?? "",
    headers: (toolkit.headerNames ?? []).map((name) => ({ name, value: "" })),
    shared: toolkit.shared ?? false,
    preset: undefined,
    signIn: oauth ? "oauth" : secret ? "secret" : "none",
    secretId: secret?.id ?? "",
    secretAs: secret?.as ?? "bearer",
    secretHeader: secret?.header ?? "",
    clientId: oauth?.clientId ?? "",
    clientSecret: "",
    authUrl: oauth?.authUrl ?? "",
    tokenUrl: oauth?.tokenUrl ?? "",
    scopes: oauth?.scopes?.join(" ") ?? "",
    source: {},
    operations: toolkit.operations ?? [],
    rowLimit: toolkit.rowLimit,
  };
}

export function endpointOf(draft: Draft): Omit<Schemas["ToolkitTest"], "id"> {
  const { kind, url, headers, operations, rowLimit, signIn, clientId, clientSecret, authUrl, tokenUrl } =
    draft;
  const secret = { id: draft.secretId, as: draft.secretAs, header: draft.secretHeader };
  const oauth = { clientId, clientSecret, authUrl, tokenUrl, scopes: draft.scopes.split(/\s+/) };
  return {
    kind,
    url,
    ...(signIn === "secret" && { secret }),
    ...(signIn === "oauth" && { oauth }),
    ...(kind === "sql" ? { rowLimit } : { headers }),
    ...(kind === "openapi" && { ...draft.source, operations }),
  };
}
