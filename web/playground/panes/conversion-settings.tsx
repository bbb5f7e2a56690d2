import { useState } from "preact/hooks";
import { type Options, usesConversion } from "../work/workspace.ts";

export interface OptionsProps {
  options: Options;
  onChange(change: Partial<Options>): void;
}

const drivers: Record<NonNullable<Options["driver"]>, string> = {
  greedy: "greedy",
  walk: "one walk",
  partial: "partial conversion",
  full: "full conversion",
};

export function DriverChoice({ options, onChange }: OptionsProps) {
  // Unlike the default, a greedy driver that is named also runs where there are only passes.
  const choose = (name: string) =>
    onChange({ driver: name === "greedy" ? undefined : (name as Options["driver"]) });
  return (
    <label class="driver-choice">
      Driver
      <select
        value={options.driver ?? "greedy"}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {Object.entries(drivers).map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

const namesIn = (text: string) => text.match(/[^\s,\p{Cc}]+/gu) ?? undefined;

const fields = [
  { list: "legal", label: "Legal", example: "arith, func.return" },
  { list: "illegal", label: "Illegal", example: "dialects and ops" },
] as const;

/** Names that are set stay on show with any driver, so that they can be cleared. */
export function TargetFields({ options, onChange }: OptionsProps) {
  const [draft, setDraft] = useState<{ list: string; text: string }>();
  if (!(usesConversion(options) || options.legal || options.illegal || draft)) return null;
  return (
    <div class="driver-bar target-fields">
      {fields.map(({ list, label, example }) => (
        <label key={list}>
          {label}
          <input
            class="code grow"
            placeholder={example}
            spellcheck={false}
            autocapitalize="off"
            value={draft?.list === list ? draft.text : (options[list]?.join(", ") ?? "")}
            onInput={({ currentTarget: { value } }) => {
              setDraft({ list, text: value });
              onChange({ [list]: namesIn(value) });
            }}
            onBlur={() => setDraft(undefined)}
          />
        </label>
      ))}
    </div>
  );
}
