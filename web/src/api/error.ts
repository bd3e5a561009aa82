import { t } from "i18next";

interface Problem {
  detail?: string;
  errors?: { location?: string; message?: string }[];
}

/** A request that failed. Its message is fit to show. Status 0 means that no answer came. */
export class ApiError extends Error {
  readonly status: number;
  readonly fields: NonNullable<Problem["errors"]>;

  constructor(status: number, body?: unknown) {
    // A proxy's error page is not a problem document.
    const problem: Problem = typeof body === "object" && body ? body : {};
    super(problem.detail ?? (status ? t("error.status", { status }) : t("error.unreachable")));
    this.status = status;
    this.fields = problem.errors ?? [];
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** Gives what the server said about one field of the request, however deeply it is nested. */
export function fieldError(error: unknown, name: string): string | undefined {
  if (!(error instanceof ApiError)) return undefined;
  return error.fields.find((field) => field.location?.endsWith(`.${name}`))?.message;
}

/** Gives the cause, with whatever the server said about fields that the cause leaves out. */
export function describeError(error: Error): string {
  const fields = error instanceof ApiError ? error.fields : [];
  const more = fields
    .filter(({ message }) => message && !error.message.includes(message))
    .map(({ location = "", message }) => `${location.replace(/^body\./, "")}: ${message}`);
  return [error.message, ...more].join("\n");
}
