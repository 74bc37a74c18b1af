import type { VNode } from "preact";
import type { SpendgateModel } from "../api.gen";
import { providers } from "../problems";
import { setSetting } from "../state/actions";
import { Field, FormDialog } from "../ui/Dialog";

const highestRate = 10_000;

/** In the order that the setting has them. */
const rates = [
  { name: "input_micros", label: "Input", example: "2.50" },
  { name: "output_micros", label: "Output", example: "10" },
  { name: "cached_micros", label: "Cached input", example: "As input" },
  { name: "cache_write_micros", label: "Cache write", example: "As input" },
] as const;

/** A decimal comma will do, but not where it could part thousands, as in 1,250. */
function amountOf(typed: string, label: string): string {
  const amount = typed.replace(/^[$\s]+|\s+$/g, "").replace(/^(0(?=,)|\d+(?=,\d\d?$)),/, "$1.");
  if (!/^(\d+|\d*\.\d{1,6})?$/.test(amount) || Number(amount) > highestRate)
    throw new Error(`${label} must be dollars, such as 2.50, and ${highestRate} at most.`);
  return amount;
}

/** The setting's value. Empty brings back the built-in price. */
function priceOf(value: (name: string) => string): string {
  const amounts = rates.map(({ name, label }) => amountOf(value(name), label));
  if (amounts.every((amount) => !amount)) return "";
  const [input, output] = amounts;
  if (!input || !output) throw new Error("A price needs both Input and Output.");
  return amounts.map((amount) => amount || input).join(",");
}

/** Changes a model's price, or adds a model. */
export function PriceDialog({ model, onClose }: { model?: SpendgateModel; onClose: () => void }): VNode {
  const before = rates.map(({ name }) => (model?.price ? String(model.price[name] / 1e6) : ""));
  const save = async (value: (name: string) => string): Promise<void> => {
    const name = model?.name ?? `${value("provider")}/${value("model").trim()}`;
    const price = priceOf(value);
    if (price !== before.filter(Boolean).join(",")) await setSetting(`price.${name}`, price);
    if (!model) await setSetting(`cloud.enabled.${name}`, true);
  };
  return (
    <FormDialog title={model?.name ?? "Add a cloud model"} verb="Save" onClose={onClose} onSubmit={save}>
      {!model && <Name />}
      <p class="quiet small">Dollars per million tokens. Leave them all empty to use MAX’s own list of prices.</p>
      <div class="field-line">
        {rates.map(({ name, label, example }, i) => (
          <Field key={name} label={label}>
            <input name={name} inputMode="decimal" defaultValue={before[i]} placeholder={example} />
          </Field>
        ))}
      </div>
    </FormDialog>
  );
}

function Name(): VNode {
  return (
    <div class="field-line">
      <Field label="Provider">
        <select name="provider">
          {Object.entries({ ...providers, cli: "A program: claude, codex or gemini" }).map(([id, name]) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Model’s name">
        <input name="model" required pattern="\s*[A-Za-z0-9][\w.:\/@+\-]*\s*" title="One word, with no spaces" />
      </Field>
    </div>
  );
}
