import { t } from "i18next";
import { addressOf } from "@/api/address";
import { ApiError } from "@/api/error";
import type { components } from "@/api/schema";

export type ImportResult = components["schemas"]["ImportResult"];
type Line = components["schemas"]["ImportLine"] | ImportResult;

export interface Progress {
  done: number;
  total: number;
  /** How many chats were read. There is no count while the file is on its way. */
  chats?: number;
}

/** Imports a file. It uses XMLHttpRequest, since fetch tells nothing of an upload's progress. */
export function upload(file: File, signal: AbortSignal, report: (progress: Progress) => void) {
  return new Promise<ImportResult>((resolve, reject) => {
    const request = new XMLHttpRequest();
    let read = 0;
    const readLines = () => {
      if (request.status !== 200) return;
      const end = request.responseText.lastIndexOf("\n") + 1;
      for (const text of request.responseText.slice(read, end).split("\n").filter(Boolean)) {
        const line: Line = JSON.parse(text);
        if ("problems" in line) resolve(line);
        else if (line.error) reject(new Error(line.error));
        else if (line.progress) {
          const { read: done, total, imported, skipped } = line.progress;
          report({ done, total, chats: imported + skipped });
        }
      }
      read = end;
    };
    request.upload.onprogress = ({ loaded }) => report({ done: loaded, total: file.size });
    request.onprogress = readLines;
    request.onload = readLines;
    // By now a result has settled the promise, if one came.
    request.onloadend = async () => {
      const { status, responseText } = request;
      if (status === 200 || read > 0) return reject(new Error(t("transfer.cut")));
      reject(new ApiError(status, await new Response(responseText).json().catch(() => undefined)));
    };
    signal.addEventListener("abort", () => request.abort());
    request.open("POST", addressOf("/api/import"));
    request.setRequestHeader("Accept", "application/x-ndjson");
    request.send(file);
  });
}
