interface CardProps {
  title: string;
  detail: string;
  /** Lines of code. */
  preview?: string[];
  onClick(): void;
}

export function Card({ title, detail, preview = [], onClick }: CardProps) {
  return (
    <button type="button" class="card" onClick={onClick}>
      <strong>{title}</strong>
      <span>{detail}</span>
      {preview.map((line, index) => (
        <code key={index}>{line}</code>
      ))}
    </button>
  );
}
