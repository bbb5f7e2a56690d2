import { useEffect, useState } from "preact/hooks";
import type { Kind, Reply, Requests } from "../protocol/messages.ts";
import type { EngineClient } from "./engine-client.ts";

export interface Answer<K extends Kind> {
  /** The last reply, which stays until the next one comes so that nothing flickers. */
  reply?: Reply<K> | undefined;
  /** Why the latest request has no reply. */
  failure?: string;
}

/** Asks again whenever a field of the request changes. */
export function useReply<K extends Kind>(
  engine: EngineClient,
  kind: K,
  request: Requests[K],
): Answer<K> {
  const [answer, setAnswer] = useState<Answer<K>>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    engine.ask(kind, request, { signal }).then(
      (reply) => setAnswer({ reply }),
      ({ message }: Error) =>
        signal.aborted || setAnswer(({ reply }) => ({ reply, failure: message })),
    );
    return () => controller.abort();
  }, [engine, kind, ...Object.values(request)]);
  return answer;
}
