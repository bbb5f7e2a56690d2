import type { Loading } from "../engine/engine-client.ts";
import { Message } from "./message.tsx";

interface LoadingProps {
  loading: Loading;
  engine?: keyof typeof wordings;
  onRetry(): void;
}

const wordings = {
  small: { label: "Loading MLIR", failure: "MLIR could not be loaded", purpose: "" },
  full: {
    label: "Loading the full engine",
    failure: "The full engine could not be loaded",
    purpose:
      "This job needs it to run a program, for upstream's lowerings, or for the vector, index or transform dialect.",
  },
};

export function EngineLoading({ loading, onRetry, engine = "small" }: LoadingProps) {
  if (loading.state === "ready") return <Message />;
  const { label, failure, purpose } = wordings[engine];
  const note = purpose && <small>{purpose}</small>;
  if (loading.state === "loading") {
    return (
      <Message>
        {label}…
        <progress aria-label={label} value={loading.fraction} />
        {note}
      </Message>
    );
  }
  return (
    <Message>
      <span role="alert">
        {failure}: {loading.reason}
      </span>
      {note}
      <button type="button" onClick={onRetry}>
        Try again
      </button>
    </Message>
  );
}
