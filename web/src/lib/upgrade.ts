import { addressOf } from "@/api/address";

const KEY = "parley.reloadedAt";
const QUIET_MS = 60_000;

/** After an upgrade the old chunks are gone, and one reload fetches the new ones. */
export async function reloadAfterUpgrade() {
  if (Date.now() - Number(sessionStorage.getItem(KEY)) < QUIET_MS) return;
  // With the server down, a reload would swap the app for the browser's error page.
  const health = await fetch(addressOf("/healthz")).catch(() => undefined);
  if (!health?.ok) return;
  sessionStorage.setItem(KEY, String(Date.now()));
  location.reload();
}
