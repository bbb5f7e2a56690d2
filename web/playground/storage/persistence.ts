let hasAsked = false;

/**
 * Asks the browser not to clear this site's storage when space runs short. Firefox passes the
 * question on to the user, so it waits until they have something to lose.
 */
export function askToKeepStorage(): void {
  if (hasAsked) return;
  hasAsked = true;
  // A page that is served without HTTPS cannot ask. A refusal leaves things as they were.
  navigator.storage?.persist().catch(() => {});
}
