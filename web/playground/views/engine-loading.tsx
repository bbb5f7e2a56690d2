import type { EngineClient } from "../engine/engine-client.ts";
import { Message } from "./message.tsx";

export function EngineLoading({ engine, onRetry }: { engine: EngineClient; onRetry(): void }) {
  const loading = engine.loading.value;
  if (loading.state === "ready") return <Message />;
  if (loading.state === "loading") {
    return (
      <Message>
        Loading MLIR…
        <progress aria-label="Loading MLIR" value={loading.fraction} />
      </Message>
    );
  }
  return (
    <Message>
      <span role="alert">MLIR could not be loaded: {loading.reason}</span>
      <button type="button" onClick={onRetry}>
        Try again
      </button>
    </Message>
  );
}
