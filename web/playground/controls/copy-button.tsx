import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

interface CopyButtonProps {
  label: string;
  text: string;
  class?: string;
}

/** Where the browser refuses its clipboard, the text is shown, selected. */
export function CopyButton({ label, text, ...rest }: CopyButtonProps) {
  const [isCopied, setCopied] = useState(false);
  const [refusals, setRefusals] = useState(0);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [isCopied]);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [refusals]);

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setRefusals(0);
    } catch {
      setRefusals(refusals + 1);
    }
  };
  return (
    <>
      <button type="button" aria-live="polite" onClick={copy} {...rest}>
        {isCopied ? "Copied" : label}
      </button>
      {refusals > 0 && (
        <label class="copy-by-hand note">
          The browser did not allow that. Copy it from here:
          <textarea class="code" rows={4} readOnly value={text} ref={field} />
        </label>
      )}
    </>
  );
}
