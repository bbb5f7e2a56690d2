// What pass-docs.json holds. The build writes it from upstream's descriptions.

export interface OptionDocs {
  name: string;
  /** Of a list, that of its elements. */
  kind: "boolean" | "number" | "text";
  isList: boolean;
  default?: string | undefined;
  description: string;
  /** The words of an enumeration. */
  choices: string[];
}

export interface PassDocs {
  name: string;
  engine: "small" | "full";
  /** The op that it must be nested under, if any. */
  anchor?: string | undefined;
  summary: string;
  /** In Markdown. */
  description: string;
  options: OptionDocs[];
}
