import { useEffect, useState } from "preact/hooks";

/** For a part of the page that is large, and so comes only when it is shown. */
export function useModule<Module extends object>(
  load: () => Promise<Module>,
  what: string,
): Partial<Module> & { failure?: string } {
  const [loaded, setLoaded] = useState({});
  useEffect(() => {
    load().then(setLoaded, () =>
      setLoaded({ failure: `${what} could not be loaded. Check your connection, then reload.` }),
    );
  }, []);
  return loaded;
}
