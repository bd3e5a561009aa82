import { addressOf } from "./address";
import { ApiError } from "./error";
import type { StoredFile } from "./types";

/** Posts a file. It uses XMLHttpRequest, since fetch tells nothing of an upload's progress. */
export function postFile(path: string, file: File, signal: AbortSignal, report: (part: number) => void) {
  return new Promise<StoredFile>((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => report(loaded / file.size);
    request.onloadend = () =>
      request.status === 200
        ? resolve(request.response)
        : reject(new ApiError(request.status, request.response));
    signal.throwIfAborted();
    signal.addEventListener("abort", () => request.abort());
    request.open("POST", addressOf(path));
    request.send(file);
  });
}
