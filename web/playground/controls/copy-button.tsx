import { useEffect, useState } from "preact/hooks";

interface CopyButtonProps {
  label: string;
  text: string;
  class?: string;
}

export function CopyButton({ label, text, ...rest }: CopyButtonProps) {
  const [report, setReport] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setReport(undefined), 2000);
    return () => clearTimeout(timer);
  }, [report]);

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setReport("Copied");
    } catch {
      setReport("Select and copy it by hand");
    }
  };
  return (
    <button type="button" aria-live="polite" onClick={copy} {...rest}>
      {report ?? label}
    </button>
  );
}
