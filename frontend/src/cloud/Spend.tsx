import { ChevronLeft, ChevronRight, Wallet } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SpendgateSpend } from "../api.gen";
import { api } from "../backend";
import { count, dollars, moment, month } from "../format";
import { go } from "../state/app";
import { useQuery } from "../state/query";
import { Bars, Figures } from "../ui/Bars";
import { Button } from "../ui/Button";
import { Meter } from "../ui/inputs";
import { Badge, Empty, Loaded, Section } from "../ui/layout";

export function Spend(): VNode {
  const [back, setBack] = useState(0);
  const now = new Date();
  const middle = new Date(now.getFullYear(), now.getMonth() - back, 15);
  const turners = (
    <>
      <Button icon={ChevronLeft} label="Earlier month" onClick={() => setBack(back + 1)} />
      <Button icon={ChevronRight} label="Later month" disabled={back === 0} onClick={() => setBack(back - 1)} />
      <Button onClick={() => go("settings", "Cloud")}>Set the budget</Button>
    </>
  );
  return (
    <Loaded query={useQuery(() => api.Spend(middle.toISOString()), [back])}>
      {(spend) => (
        <>
          <Section title={month(middle)} actions={turners}>
            <Summary spend={spend} present={back === 0} />
            {spend.ledger?.length ? (
              <Days spend={spend} middle={middle} />
            ) : (
              <Empty icon={Wallet}>No paid call in this month. Local models cost nothing.</Empty>
            )}
          </Section>
          {!!spend.ledger?.length && <Charges spend={spend} />}
        </>
      )}
    </Loaded>
  );
}

/** An earlier month's budget is not kept, so only what it cost is shown. */
function Summary({ spend, present }: { spend: SpendgateSpend; present: boolean }): VNode {
  const figures: [string, string][] = [["Spent", dollars(spend.spent_micros)]];
  if (present)
    figures.push(
      ["Reserved", dollars(spend.reserved_micros)],
      ["Left", dollars(spend.left_micros)],
      ["Budget", dollars(spend.budget_micros)],
    );
  return (
    <div class="padded form">
      <Figures figures={figures} />
      {present && (
        <Meter label="Budget used" value={spend.spent_micros + spend.reserved_micros} max={spend.budget_micros} />
      )}
    </div>
  );
}

function Days({ spend, middle }: { spend: SpendgateSpend; middle: Date }): VNode {
  const length = new Date(middle.getFullYear(), middle.getMonth() + 1, 0).getDate();
  const bars = Array.from({ length }, (_, i) => {
    const name = `${spend.month}-${String(i + 1).padStart(2, "0")}`;
    const value = spend.days?.find((total) => total.name === name)?.amount_micros ?? 0;
    return { name, value, strong: value > 0 };
  });
  const label = `By day: ${bars
    .filter((bar) => bar.strong)
    .map((bar) => `${bar.name}, ${dollars(bar.value)}`)
    .join("; ")}`;
  return <Bars label={label} bars={bars} format={dollars} ends={["1", String(length)]} />;
}

function Charges({ spend }: { spend: SpendgateSpend }): VNode {
  return (
    <>
      <Section title="By model">
        {spend.models?.map((total) => (
          <div key={total.name} class="row">
            <span class="grow">{total.name}</span>
            <span class="quiet">{count(total.calls, "call")}</span>
            <strong class="number">{dollars(total.amount_micros)}</strong>
          </div>
        ))}
      </Section>
      <Section title="Calls">
        {spend.ledger?.toReversed().map((charge) => (
          <div key={charge.id} class="row">
            <time class="quiet">{moment(charge.at)}</time>
            <span class="grow clip">{charge.model}</span>
            {charge.basis !== "settled" && <Badge tone="warn">{charge.basis}</Badge>}
            <span class="number">{dollars(charge.amount_micros)}</span>
          </div>
        ))}
      </Section>
    </>
  );
}
