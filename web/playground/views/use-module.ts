import { useEffect, useState } from "preact/hooks";

/** Loads code that is too large to come with the page. `what` begins the sentence of a failure. */
export function useModule<T extends object>(
  load: () => Promise<T>,
  what: string,
): Partial<T> & { failure?: string } {
  const [loaded, setLoaded] = useState({});
  useEffect(() => {
    load().then(setLoaded, () =>
      setLoaded({ failure: `${what} could not be loaded. Check your connection, then reload.` }),
    );
  }, [load, what]);
  return loaded;
}
