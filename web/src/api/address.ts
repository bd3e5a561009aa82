/** The sub-path that the server put in the page's base, such as "/ai", or "" at the root. */
export const basePath = new URL(document.baseURI).pathname.replace(/\/$/, "");

/** Gives the full address of one of the server's paths. */
export function addressOf(path: string): string {
  return location.origin + basePath + path;
}
