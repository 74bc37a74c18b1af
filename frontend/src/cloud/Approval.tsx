import "./cloud.css";
import { CloudUpload } from "lucide-preact";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { SpendgateRequest } from "../api.gen";
import { api } from "../backend";
import { count, dollars, sentence } from "../format";
import { explain } from "../problems";
import { act } from "../state/actions";
import { go } from "../state/app";
import { useQuery } from "../state/query";
import { Figures } from "../ui/Bars";
import { Button } from "../ui/Button";
import { Field, FormDialog, useDialog } from "../ui/Dialog";
import { Badge, Callout, Prose } from "../ui/layout";

const standings: Record<string, string> = { sending: "Sending", held: "Held" };

export function ApprovalCard({ request }: { request: SpendgateRequest }): VNode {
  const id = useId();
  const [dialog, open] = useDialog();
  const { model, price, estimate, problem, digest } = request;
  const [sending, held] = [request.status === "sending", request.status === "held"];
  const cost = price || estimate ? dollars(request.highest_micros) : "No price";
  return (
    <section class="card padded approval" aria-labelledby={id}>
      <header>
        <CloudUpload aria-hidden />
        <div class="grow">
          <h2 id={id}>{sending ? `Asking ${model}` : `Send this to ${model}?`}</h2>
          <p class="quiet">
            {sentence(request.reason)}{" "}
            {request.address && (
              <>
                It would go to <code>{request.address}</code>.
              </>
            )}
          </p>
        </div>
        <Badge tone={held ? "warn" : "good"}>{standings[request.status] ?? "Waits for you"}</Badge>
      </header>
      <div>
        <p class="quiet small">Exactly what leaves this PC</p>
        <pre tabIndex={0} role="group" aria-label="Text to send">
          {request.text}
        </pre>
      </div>
      {!!request.replaced?.length && (
        <p class="quiet small">
          Kept on this PC: {request.replaced.map(({ placeholder, value }) => `${value} as ${placeholder}`).join(", ")}
        </p>
      )}
      {price?.old && (
        <p class="quiet small">
          This model's price is from {price.checked} and may have changed. You can correct it in Settings.
        </p>
      )}
      {problem && (
        <Callout
          title={held ? "Held, and not sent" : "A yes would not send it yet"}
          actions={<Button onClick={() => go("settings", "Cloud")}>Open settings</Button>}
        >
          <Prose text={explain({ code: request.problem_code ?? "failed", message: problem })} />
          {held && " Then press Release."}
        </Callout>
      )}
      {held && !problem && <p role="status">What held this is mended. It is sent only when you press Release.</p>}
      <footer>
        <Figures
          figures={[
            [estimate ? "Estimate; it could cost more" : "Highest cost", cost],
            ["Budget left", dollars(request.budget_left_micros)],
          ]}
        />
        {sending ? (
          <Button onClick={() => act("cloud.cancel", { id: request.id })}>Cancel</Button>
        ) : (
          <div class="buttons">
            <Button onClick={() => act("cloud.deny", { id: request.id })}>Deny</Button>
            <Button onClick={() => open((close) => <Editor request={request} onClose={close} />)}>Edit</Button>
            <Button look="primary" onClick={() => act("cloud.approve", { id: request.id, digest })}>
              {held ? "Release" : "Approve"}
            </Button>
          </div>
        )}
      </footer>
      {dialog}
    </section>
  );
}

function Editor({ request, onClose }: { request: SpendgateRequest; onClose: () => void }): VNode {
  const others = useQuery(api.CloudModels).data?.filter(({ on, name }) => on && name !== request.model) ?? [];
  const save = (value: (name: string) => string): Promise<unknown> =>
    act("cloud.edit", {
      id: request.id,
      question: value("question"),
      model: value("model"),
      drop_context: value("alone") !== "",
    });
  return (
    <FormDialog title="Edit the request" verb="Save" onClose={onClose} onSubmit={save}>
      <Field label="Question">
        <textarea name="question" rows={5} required defaultValue={request.question} />
      </Field>
      <Field label="Model">
        <select name="model">
          <option value="">{request.model}</option>
          {others.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </Field>
      {request.context > 0 && (
        <label class="tick">
          <input type="checkbox" name="alone" /> Leave out the {count(request.context, "other message")}
        </label>
      )}
      <p class="quiet small">Saving sends nothing. You will see the new text before you approve it.</p>
    </FormDialog>
  );
}
