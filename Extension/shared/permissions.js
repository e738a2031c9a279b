// Checks the host permissions that are required to redirect a site's pages and to inject scripts and CSS.

/** @param {{domains: string[]}} site */
export const getOriginPatterns = (site) => site.domains.map((domain) => `*://*.${domain}/*`);

/** @param {{domains: string[]}} site */
export const hasHostPermission = (site) => chrome.permissions.contains({ origins: getOriginPatterns(site) });

/**
 * Returns the sites of `targets` that lack host permission. Installation grants required-domains.json, and the user can
 * grant or revoke any site.
 * @param {Target[]} targets
 * @returns {Promise<Site[]>}
 */
export async function findSitesWithoutPermission(targets) {
  const sites = [...new Map(targets.map(({ site }) => [site.app, site])).values()];
  const grantResults = await Promise.all(sites.map(hasHostPermission));
  return sites.filter((_, index) => !grantResults[index]);
}

/** Whether the browser's name and settings may be sent. Only Firefox has this permission, and it is optional. */
export async function canSendTechnicalData() {
  const { data_collection: dataPermissions } = await chrome.permissions.getAll();
  return dataPermissions?.includes("technicalAndInteraction") ?? true;
}
