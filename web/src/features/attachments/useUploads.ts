import { useState } from "react";
import { newId } from "@/lib/id";

/** A file on its way to the server, or refused by it. */
export interface Upload {
  key: string;
  file: File;
  error?: Error;
}

/** Holds the files that are yet to be uploaded. Uploads.tsx sends them, one after another. */
export function useUploads() {
  const [list, setList] = useState<Upload[]>([]);
  return {
    list,
    busy: list.some(({ error }) => !error),
    add: (files: Iterable<File>) => {
      const added = Array.from(files, (file) => ({ key: newId(), file }));
      setList((old) => [...old, ...added]);
    },
    drop: (key: string) => setList((old) => old.filter((upload) => upload.key !== key)),
    /** Without an error, it is tried again. */
    fail: (key: string, error?: Error) =>
      setList((old) => old.map((upload) => (upload.key === key ? { ...upload, error } : upload))),
  };
}

export type UploadQueue = ReturnType<typeof useUploads>;
