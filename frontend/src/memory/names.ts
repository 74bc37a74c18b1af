import { api } from "../backend";
import { fileName } from "../format";
import { useQuery } from "../state/query";

/** Names a file, with as many of its folders as tell it from the others of that name. */
export function useFileNames(live: boolean): (path: string) => string {
  const { data } = useQuery(() => api.Namesakes(), [], live);
  return (path) => data?.[path] ?? fileName(path);
}
