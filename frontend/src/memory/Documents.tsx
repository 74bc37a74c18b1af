import { FilePlus2, FileText, Folder, FolderPlus, SearchX, X } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Library } from "../api.gen";
import { api } from "../backend";
import { Faults } from "../conversation/Problems";
import { capital, count, fileName, sentence } from "../format";
import { act } from "../state/actions";
import { useQuery } from "../state/query";
import { Button } from "../ui/Button";
import { SearchBox } from "../ui/inputs";
import { Badge, Empty, Loaded, More, Section } from "../ui/layout";
import { type PathOutcome, read, refused } from "./reading";

const pageSize = 50;
const mostPassages = 8;

export function Documents(): VNode {
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(pageSize);
  const text = search.trim();
  const library = useQuery(() => api.Library(text, shown), [text, shown]);
  return (
    <>
      <Faults only={["reading", "qdrant"]} />
      <div class="drop">
        <p class="grow">
          <strong>Drop files or folders on this window.</strong>{" "}
          <span class="quiet">MAX reads them on this PC, and follows their changes.</span>
        </p>
        <Button icon={FilePlus2} onClick={() => api.ChoosePaths(false).then(read)}>
          Add files
        </Button>
        <Button icon={FolderPlus} onClick={() => api.ChoosePaths(true).then(read)}>
          Add a folder
        </Button>
      </div>
      {refused.value.length > 0 && (
        <Section
          title="Not taken"
          actions={<Button icon={X} label="Dismiss these" onClick={() => (refused.value = [])} />}
        >
          {refused.value.map((result) => (
            <Outcome key={result.path} result={result} />
          ))}
        </Section>
      )}
      <div class="buttons">
        <SearchBox label="Search documents" value={search} onChange={setSearch} />
      </div>
      {text && <Passages text={text} />}
      <Loaded query={library}>
        {(data) => <Shelf library={data} searching={text !== ""} onMore={() => setShown(shown + pageSize)} />}
      </Loaded>
    </>
  );
}

function workLeft({ files_left: files, passages_left: passages }: Library["status"]): string {
  if (files > 0) return `Reading: ${count(files, "file")} left`;
  return passages > 0 ? `Indexing: ${count(passages, "passage")} left` : "";
}

function Shelf({ library, searching, onMore }: { library: Library; searching: boolean; onMore: () => void }): VNode {
  const { status, documents, matching } = library;
  const folders = searching ? [] : (library.sources?.filter(({ folder, excluded }) => folder && !excluded) ?? []);
  const left = workLeft(status);
  if (searching && matching === 0) return <></>;
  return (
    <>
      {folders.length > 0 && (
        <Section title="Folders">
          {folders.map(({ path }) => (
            <div key={path} class="row">
              <Folder aria-hidden />
              <span class="grow">{path}</span>
              <div class="row-actions">
                <Button
                  icon={X}
                  label={`Remove ${fileName(path)} from memory`}
                  onClick={() => act("files.remove", { path })}
                />
              </div>
            </div>
          ))}
        </Section>
      )}
      <Section title="Files" actions={<span class="quiet small">{left || count(matching, "file")}</span>}>
        {matching === 0 && <Empty icon={FileText}>{left || "MAX has read nothing yet."}</Empty>}
        {documents?.map((document) => (
          <Outcome key={document.path} result={document} passages={document.passages} />
        ))}
        {matching > (documents?.length ?? 0) && <More onClick={onMore} />}
      </Section>
    </>
  );
}

const tones = { read: "good", unchanged: "good", skipped: "warn" } as Record<string, "good" | "warn" | undefined>;

/** passages is undefined for a path that is not in memory. */
function Outcome({ result: { path, outcome, reason }, passages }: { result: PathOutcome; passages?: number }): VNode {
  return (
    <div class="row">
      <FileText aria-hidden />
      <div class="grow">
        <p title={path}>{fileName(path)}</p>
        <p class="quiet small">{reason ? sentence(reason) : count(passages ?? 0, "passage")}</p>
      </div>
      <Badge tone={tones[outcome] ?? "bad"}>{capital(outcome)}</Badge>
      {passages !== undefined && (
        <div class="row-actions">
          <Button
            icon={X}
            label={`Remove ${fileName(path)} from memory`}
            onClick={() => act("files.remove", { path })}
          />
        </div>
      )}
    </div>
  );
}

function Passages({ text }: { text: string }): VNode {
  return (
    <Loaded query={useQuery(() => api.Passages(text, mostPassages), [text])}>
      {(hits) => (
        <Section title="Nearest passages">
          {!hits?.length && <Empty icon={SearchX}>No passage matches.</Empty>}
          {hits?.map((hit, i) => (
            <div key={i} class="padded">
              <strong class="small" title={hit.path}>
                {fileName(hit.path)}
                {hit.page > 0 && `, page ${hit.page}`}
              </strong>
              <p>{hit.labelled ?? hit.text}</p>
            </div>
          ))}
        </Section>
      )}
    </Loaded>
  );
}
