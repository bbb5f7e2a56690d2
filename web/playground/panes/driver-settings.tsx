import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { greedyDefaults, largestCount, simplificationLevels } from "../../lib/drivers/defaults.ts";
import { Icon } from "../controls/icon.tsx";
import { PassesField } from "../editor/passes-field.tsx";
import { engineLabel, optionNames, timeLimitLabel } from "../engine/option-names.ts";
import type { Session } from "../session/session.ts";
import { longestTimeLimit, prefer, preferences } from "../storage/preferences.ts";
import type { Options } from "../work/workspace.ts";
import { DriverChoice, TargetFields } from "./conversion-settings.tsx";
import { departuresOf } from "./departures.ts";

const switches = [
  "fold",
  "dce",
  "cseConstants",
  "topDown",
  "allowUnregisteredDialects",
  "pipelineOnly",
  "tracePasses",
] as const;

interface NumberFieldProps {
  value: number | undefined;
  range: [least: number, most: number];
  placeholder: string;
  onChange(value: number | undefined): void;
}

function NumberField({ value, range: [least, most], placeholder, onChange }: NumberFieldProps) {
  const [draft, setDraft] = useState<string>();
  const commit = ({ currentTarget: field }: { currentTarget: HTMLInputElement }) => {
    const given = Math.min(Math.max(Math.round(field.valueAsNumber), least), most);
    setDraft(undefined);
    onChange(Number.isNaN(given) ? undefined : given);
  };
  return (
    <input
      type="number"
      min={least}
      max={most}
      placeholder={placeholder}
      value={draft ?? value ?? ""}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={commit}
    />
  );
}

function Setting({ departs, children }: { departs?: unknown; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
    <label class="setting">
      {children}
      {departs ? (
        <span class="badge warn" title="Not what native MLIR does by default">
          ≠ native
        </span>
      ) : null}
    </label>
  );
}

function OptionsPanel({ session, set }: { session: Session; set(change: Partial<Options>): void }) {
  const { options } = session.work.value;
  const departures = departuresOf(session.work.value);
  return (
    <div class="options">
      <div>
        {switches.map((name) => (
          <Setting key={name} departs={departures[name]}>
            <input
              type="checkbox"
              checked={options[name]}
              onChange={(event) => set({ [name]: event.currentTarget.checked })}
            />
            {optionNames[name].label}
          </Setting>
        ))}
      </div>
      <div class="fields">
        <Setting departs={departures.regionSimplification}>
          {optionNames.regionSimplification.label}
          <select
            value={options.regionSimplification ?? ""}
            onChange={({ currentTarget: { value } }) =>
              set({ regionSimplification: (value || undefined) as Options["regionSimplification"] })
            }
          >
            <option value="">default</option>
            {[...simplificationLevels].reverse().map((level) => (
              <option key={level}>{level}</option>
            ))}
          </select>
        </Setting>
        <Setting departs={departures.maxIterations}>
          {optionNames.maxIterations.label}
          <NumberField
            value={options.maxIterations}
            range={[1, largestCount]}
            placeholder={String(greedyDefaults.maxIterations)}
            onChange={(maxIterations) => set({ maxIterations })}
          />
        </Setting>
        <Setting departs={departures.maxRewrites}>
          {optionNames.maxRewrites.label}
          <NumberField
            value={options.maxRewrites}
            range={[0, largestCount]}
            placeholder="by size"
            onChange={(maxRewrites) => set({ maxRewrites })}
          />
        </Setting>
        <Setting>
          {engineLabel}
          <select
            value={options.engine ?? ""}
            onChange={({ currentTarget: { value } }) =>
              set({ engine: (value || undefined) as Options["engine"] })
            }
          >
            <option value="">as needed</option>
            <option>small</option>
            <option>full</option>
          </select>
        </Setting>
        <Setting>
          {timeLimitLabel} (s)
          <NumberField
            value={preferences.value.timeLimit}
            range={[1, longestTimeLimit]}
            placeholder={String(greedyDefaults.maxIterations)}
            onChange={(timeLimit = 10) => prefer({ timeLimit })}
          />
        </Setting>
      </div>
    </div>
  );
}

export function DriverSettings({ session }: { session: Session }) {
  const [isOpen, setOpen] = useState(false);
  const { options } = session.work.value;
  const set = (change: Partial<Options>) => session.edit({ options: { ...options, ...change } });
  return (
    <section class="driver" aria-label="Driver and passes">
      <div class="driver-bar">
        <DriverChoice options={options} onChange={set} />
        <PassesField
          key={session.generation.value}
          value={session.work.value.pipeline}
          onChange={(pipeline) => session.edit({ pipeline })}
        />
        <button type="button" class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="chevron" />
          Options
        </button>
      </div>
      <TargetFields options={options} onChange={set} />
      {isOpen && <OptionsPanel session={session} set={set} />}
    </section>
  );
}
