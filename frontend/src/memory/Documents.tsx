import { FilePlus2, FileText, Folder, FolderPlus, SearchX, X } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Library } from "../api.gen";
import { api } from "../backend";
import { Scanned } from "../conversation/Citation";
import { Faults } from "../conversation/Problems";
import { capital, count, fileName, sentence } from "../format";
import { act } from "../state/actions";
import { useQuery } from "../state/query";
import { undoable } from "../state/toast";
import { Button } from "../ui/Button";
import { SearchBox } from "../ui/inputs";
import { Badge, Empty, Loaded, More, Section } from "../ui/layout";
import { useFileNames } from "./names";
import { type PathOutcome, read, refused } from "./reading";

const pageSize = 50;
const mostPassages = 8;

export function Documents(): VNode {
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(pageSize);
  const text = search.trim();
  const library = useQuery(() => api.Library(text, shown), [text, shown]);
  const nameOf = useFileNames(true);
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
            <Outcome key={result.path} result={result} name={fileName(result.path)} />
          ))}
        </Section>
      )}
      <div class="buttons">
        <SearchBox label="Search documents" value={search} onChange={setSearch} />
      </div>
      {text && <Passages text={text} nameOf={nameOf} />}
      <Loaded query={library}>
        {(data) => (
          <Shelf library={data} nameOf={nameOf} searching={text !== ""} onMore={() => setShown(shown + pageSize)} />
        )}
      </Loaded>
    </>
  );
}

function workLeft({ files_left: files, passages_left: passages }: Library["status"]): string {
  if (files > 0) return `Reading: ${count(files, "file")} left`;
  return passages > 0 ? `Indexing: ${count(passages, "passage")} left` : "";
}

interface ShelfProps {
  library: Library;
  nameOf: (path: string) => string;
  searching: boolean;
  onMore: () => void;
}

function Shelf({ library, nameOf, searching, onMore }: ShelfProps): VNode {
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
              <Remove path={path} name={fileName(path)} />
            </div>
          ))}
        </Section>
      )}
      <Section title="Files" actions={<span class="quiet small">{left || count(matching, "file")}</span>}>
        {matching === 0 && <Empty icon={FileText}>{left || "MAX has read nothing yet."}</Empty>}
        {documents?.map((document) => (
          <Outcome key={document.path} result={document} name={nameOf(document.path)} passages={document.passages} />
        ))}
        {matching > (documents?.length ?? 0) && <More onClick={onMore} />}
      </Section>
      {!searching && status.other_kinds && (
        <p class="quiet small">Files of kinds that MAX does not read: {status.other_kinds}.</p>
      )}
    </>
  );
}

const tones = { read: "good", unchanged: "good", skipped: "warn" } as Record<string, "good" | "warn" | undefined>;

function Remove({ path, name }: { path: string; name: string }): VNode {
  return (
    <div class="row-actions">
      <Button icon={X} label={`Remove ${name} from memory`} onClick={() => undoable(act("files.remove", { path }))} />
    </div>
  );
}

interface OutcomeProps {
  result: PathOutcome;
  name: string;
  /** It is undefined for a path that is not in memory. */
  passages?: number;
}

function Outcome({ result: { path, outcome, reason }, name, passages }: OutcomeProps): VNode {
  return (
    <div class="row">
      <FileText aria-hidden />
      <div class="grow">
        <p title={path}>{name}</p>
        <p class="quiet small">{reason ? sentence(reason) : count(passages ?? 0, "passage")}</p>
      </div>
      <Badge tone={tones[outcome] ?? "bad"}>{capital(outcome)}</Badge>
      {passages !== undefined && <Remove path={path} name={name} />}
    </div>
  );
}

function Passages({ text, nameOf }: { text: string; nameOf: (path: string) => string }): VNode {
  return (
    <Loaded query={useQuery(() => api.Passages(text, mostPassages), [text])}>
      {(hits) => (
        <Section title="Nearest passages">
          {!hits?.length && <Empty icon={SearchX}>No passage matches.</Empty>}
          {hits?.map((hit, i) => (
            <div key={i} class="padded">
              <strong class="small" title={hit.path}>
                {nameOf(hit.path)}
                {hit.page > 0 && `, page ${hit.page}`}
              </strong>{" "}
              {hit.ocr && <Scanned />}
              <p>{hit.labelled ?? hit.text}</p>
            </div>
          ))}
        </Section>
      )}
    </Loaded>
  );
}
