import createClient from "openapi-fetch";
import { addressOf } from "./address";
import { ApiError } from "./error";
import type { paths } from "./schema";

export const api = createClient<paths>({ baseUrl: addressOf("") });

interface Outcome<T> {
  data?: T;
  error?: unknown;
  response: Response;
}

/** Gives a request's data, or throws an ApiError. */
export async function unwrap<T>(request: Promise<Outcome<T>>): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(0);
  });
  if (!response.ok) throw new ApiError(response.status, error);
  return data as T;
}

/** Gives the items of a list that comes in one page. */
export async function itemsOf<T>(request: Promise<Outcome<{ items: T[] }>>): Promise<T[]> {
  return (await unwrap(request)).items;
}

/** The options for a route with an {id} in its path. */
export function byId(id: string) {
  return { params: { path: { id } } };
}
