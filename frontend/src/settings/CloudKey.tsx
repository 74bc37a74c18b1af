import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api } from "../backend";
import { problemOf } from "../problems";
import { setSetting } from "../state/actions";
import { useQuery } from "../state/query";
import { tell } from "../state/toast";
import { Button } from "../ui/Button";
import { Field, FormDialog, useDialog } from "../ui/Dialog";
import { SettingRow, stored } from "./Setting";

interface Props {
  id: string;
  name: string;
}

const standings = {
  stored: "A key is in the system’s key store.",
  absent: "No key is stored.",
  noStore: "This PC has no key store, so the key must be in an environment variable.",
};

async function standingOf(id: string): Promise<keyof typeof standings> {
  try {
    return (await api.HasKey(id)) ? "stored" : "absent";
  } catch (failure) {
    if (problemOf(failure).code === "no_key_store") return "noStore";
    throw failure;
  }
}

/** A provider's key: in the key store, or else in an environment variable. */
export function CloudKey({ id, name }: Props): VNode {
  const [dialog, open] = useDialog();
  const { data: standing = "absent", error } = useQuery(() => standingOf(id), [id]);
  const variable = stored.value.find(({ key }) => key === `cloud.${id}.key_env`)?.value ?? "";
  const remove = (): Promise<unknown> => (variable ? setSetting(`cloud.${id}.key_env`, "") : api.RemoveKey(id));
  const form = (close: () => void): VNode => (
    <KeyDialog id={id} name={name} variable={variable} noStore={standing === "noStore"} onClose={close} />
  );
  return (
    <SettingRow title={name} help={variable ? `The key is read from ${variable}.` : (error ?? standings[standing])}>
      {(variable || standing === "stored") && (
        <Button look="plain" label={`Remove the ${name} key`} onClick={remove}>
          Remove
        </Button>
      )}
      <Button label={`Set key for ${name}`} onClick={() => open(form)}>
        Set key
      </Button>
      {dialog}
    </SettingRow>
  );
}

interface DialogProps extends Props {
  variable: string;
  noStore: boolean;
  onClose: () => void;
}

function KeyDialog({ id, name, variable, noStore, onClose }: DialogProps): VNode {
  const [byVariable, setByVariable] = useState(noStore || variable !== "");
  const save = async (value: (name: string) => string): Promise<void> => {
    if (!byVariable) {
      await api.SetKey(id, value("key")).catch((failure: unknown) => {
        if (problemOf(failure).code !== "no_key_store") throw failure;
        setByVariable(true);
        throw new Error("This PC has no key store that MAX can use, so the key was not saved.");
      });
      tell("The key is in the system’s key store.");
    }
    if (value("variable") !== variable) await setSetting(`cloud.${id}.key_env`, value("variable"));
  };
  return (
    <FormDialog title={`${name} key`} verb="Save" onClose={onClose} onSubmit={save}>
      {byVariable ? (
        <Field key="variable" label="Environment variable">
          <input name="variable" required defaultValue={variable} placeholder={`${id.toUpperCase()}_API_KEY`} />
        </Field>
      ) : (
        <Field key="key" label="API key">
          <input name="key" type="password" required autocomplete="off" />
        </Field>
      )}
      <p class="quiet small">
        {noStore && "This PC has no key store that MAX can use. "}
        {byVariable
          ? "Put the key in an environment variable, and give its name here. MAX sees a new one once it is restarted."
          : "It goes to the system’s key store, never to MAX’s database, log or backups."}
      </p>
      {!noStore && (
        <label class="tick">
          <input type="checkbox" checked={byVariable} onChange={() => setByVariable(!byVariable)} /> Read it from the
          environment instead
        </label>
      )}
    </FormDialog>
  );
}
