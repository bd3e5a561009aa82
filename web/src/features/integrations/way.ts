import { basePath } from "@/api/address";

const KEY = "parley.connectingFrom";

/** The page that a service sends the user back to. The server knows it too. */
export const callbackPath = "/settings/connected";

/** Notes this page, for when the tab comes back from a service. */
export function rememberPage() {
  sessionStorage.setItem(KEY, location.pathname.slice(basePath.length) + location.search);
}

export function rememberedPage(): string {
  return sessionStorage.getItem(KEY) || "/settings/integrations";
}
