import type { Plugin } from "vite";

/** The page downloads the library's files for it, so Vite need not follow the library's own URLs. */
export function ignoringLibraryAssets(): Plugin {
  return {
    name: "ignoring-library-assets",
    enforce: "pre",
    transform: {
      filter: { id: /lib\/engine\/(assets\.ts|bundle\.js)$/ },
      handler: (code) => code.replaceAll('new URL("./', 'new URL(/* @vite-ignore */ "./'),
    },
  };
}
