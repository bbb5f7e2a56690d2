import { Choice } from "../controls/choice.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { prefer, preferences } from "../storage/preferences.ts";

const shortcuts = {
  "Ctrl Enter": "Run again",
  "← →": "Step back and forward",
  "Ctrl Space": "Complete a name",
  Tab: "Take the completion",
  F1: "Documentation at the cursor",
  F8: "Next problem in an editor",
  "Esc Tab": "Leave an editor",
};

export function DisplayDialog({ onClose }: { onClose(): void }) {
  const { theme, textSize } = preferences.value;
  return (
    <Dialog title="Display" width="narrow" onClose={onClose}>
      <h3>Theme</h3>
      <Choice
        label="Theme"
        choices={{ system: "System", light: "Light", dark: "Dark" }}
        value={theme}
        onChange={(theme) => prefer({ theme })}
      />
      <h3>Text size</h3>
      <Choice
        label="Text size"
        choices={{ normal: "Normal", large: "Large", largest: "Projector" }}
        value={textSize}
        onChange={(textSize) => prefer({ textSize })}
      />
      <h3>Keys</h3>
      <dl class="shortcuts">
        {Object.entries(shortcuts).map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{meaning}</dt>
            <dd>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
