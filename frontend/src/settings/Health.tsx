import { CircleAlert, CircleCheck, RefreshCw } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { api } from "../backend";
import { capital, sentence } from "../format";
import { explain } from "../problems";
import { useQuery } from "../state/query";
import { Button } from "../ui/Button";
import { Badge, Loaded, Prose, Section } from "../ui/layout";

export function Health(): VNode {
  const [run, setRun] = useState(0);
  return (
    <Section
      title="Health checks"
      actions={
        <Button icon={RefreshCw} onClick={() => setRun(run + 1)}>
          Check again
        </Button>
      }
    >
      <Checks key={run} />
    </Section>
  );
}

function Checks(): VNode {
  const checks = useQuery(api.Doctor, [], false);
  if (!checks.data && !checks.error)
    return (
      <p class="empty" role="status">
        Trying every part…
      </p>
    );
  return (
    <Loaded query={checks}>
      {(list) =>
        list?.map(({ name, ok, detail, optional, problem }) => (
          <div key={name} class="row">
            {ok ? (
              <CircleCheck class="passed" role="img" aria-label="Works" />
            ) : (
              <CircleAlert class="failed" role="img" aria-label="Does not work" />
            )}
            <div class="grow">
              <h3>{capital(name)}</h3>
              <p class="quiet small">
                <Prose text={problem ? explain(problem) : sentence(detail)} />
              </p>
            </div>
            {!ok && <Badge tone={optional ? "warn" : "bad"}>{optional ? "Optional" : "Needed"}</Badge>}
          </div>
        ))
      }
    </Loaded>
  );
}
