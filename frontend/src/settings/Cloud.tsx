import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import type { SpendgateModel } from "../api.gen";
import { api } from "../backend";
import { dollars } from "../format";
import { providers } from "../problems";
import { setSetting } from "../state/actions";
import { useQuery } from "../state/query";
import { launch } from "../state/toast";
import { Button } from "../ui/Button";
import { useDialog } from "../ui/Dialog";
import { Switch } from "../ui/inputs";
import { Section } from "../ui/layout";
import { CloudKey } from "./CloudKey";
import { PriceDialog } from "./PriceDialog";
import { Setting, SettingRow } from "./Setting";

export function Cloud(): VNode {
  const models = useQuery(api.CloudModels).data?.toSorted((a, b) => a.name.localeCompare(b.name)) ?? [];
  const [dialog, open] = useDialog();
  const edit = (model?: SpendgateModel): void => open((close) => <PriceDialog model={model} onClose={close} />);
  return (
    <>
      <p class="quiet">
        MAX needs none of this. With a cloud model set up, it can offer a better answer, and sends nothing until you
        approve the exact text.
      </p>
      <Section title="Model and budget">
        <Setting
          name="cloud.model"
          title="Cloud model"
          help="The one MAX offers when the local model falls short."
          options={[["", "None"], ...models.map(({ name }): [string, string] => [name, name])]}
        />
        <Setting name="budget.monthly_usd" title="Monthly budget" />
        <Setting name="cloud.max_tokens" title="Longest answer" />
        <Setting name="budget.estimate_usd" title="Estimate" />
      </Section>
      <Section title="Keys">
        {Object.entries(providers).map(([id, name]) => (
          <CloudKey key={id} id={id} name={name} />
        ))}
      </Section>
      <Section
        title="Models and prices"
        actions={
          <Button icon={Plus} onClick={() => edit()}>
            Add a model
          </Button>
        }
      >
        {models.map((model) => (
          <SettingRow key={model.name} title={model.name} help={priceOf(model)}>
            <Button look="plain" label={`Price of ${model.name}`} onClick={() => edit(model)}>
              Price
            </Button>
            <Switch
              label={model.name}
              on={model.on}
              onChange={(on) => launch(setSetting(`cloud.enabled.${model.name}`, on))}
            />
          </SettingRow>
        ))}
      </Section>
      <Section title="Other addresses">
        {Object.entries(providers).map(([id, name]) => (
          <Setting
            key={id}
            name={`cloud.${id}.base_url`}
            title={`${name} address`}
            help="A proxy or a compatible server."
            placeholder="The provider’s own"
          />
        ))}
      </Section>
      {dialog}
    </>
  );
}

function priceOf({ name, price }: SpendgateModel): string {
  if (!price)
    return name.startsWith("cli/")
      ? "Its own command-line tool; the estimate is reserved."
      : "No price, so its calls are held.";
  const age = price.old ? " That is old, so check the provider's price." : "";
  const origin = price.checked ? `As of ${price.checked}.${age}` : "Your price.";
  return `${dollars(price.input_micros)} in, ${dollars(price.output_micros)} out, a million tokens. ${origin}`;
}
