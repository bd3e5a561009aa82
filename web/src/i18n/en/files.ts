import { namespace } from "../namespace";

const en = {
  bucket: {
    delete: "Delete bucket",
    deleteText: "All its files go with it, in every version. This cannot be undone.",
    label: "Buckets",
    nameHelp: "Small letters, digits and dashes.",
    new: "New bucket",
    retention: "Keep files for (days)",
    retentionHelp:
      "Each version is deleted this long after its upload, and older ones at once. Empty sets no limit.",
    settings: "Bucket settings",
    taken: "There is a bucket of that name already.",
  },
  cancel: "Cancel {{name}}",
  deleteText: "Chats that have it can no longer read it. This cannot be undone.",
  download: "Download",
  dropHere: "Drop files to add them",
  empty: "No files here yet",
  emptyAttachments: "What you attach to a message shows here.",
  emptyText:
    "Upload files, then type @ in a chat to attach one. Agents with the Library toolkit can read them too.",
  find: "Find a file",
  kept: {
    attachments: "Each lives as long as its chat.",
    days_one: "Files are deleted a day after their upload.",
    days_other: "Files are deleted {{count}} days after their upload.",
  },
  limits: {
    count: "Files in one message",
    intro: "The limits for attachments and the library. Files that are stored already stay.",
    megabytes: "Size of one file (MB)",
    saved: "The limits are saved.",
  },
  noMatch: "No file matches",
  noMatchText: "Try another part of its name.",
  preview: { more: "Show more", original: "Original", text: "Text", view: "View" },
  reading: {
    described: "described by {{detail}}, since this model cannot see",
    label: "How the files were read",
    many: "{{count}} files read",
    outline: "too large to read at once, so the agent has its outline and can search it",
    plain: "not read, since Parley cannot open this type",
    reading: "reading…",
    seen: "shown to the model",
    start: "too large, so the model saw only the first {{percent}}",
    unreadable: "not read. {{detail}}",
    unseen: "not seen. This model has no vision, and no vision model is set up",
    whole: "read in full",
  },
  remove: "Remove {{name}}",
  scans: {
    described_one: "a scanned page transcribed",
    described_other: "{{count}} scanned pages transcribed",
    seen_one: "a scanned page shown as a picture",
    seen_other: "{{count}} scanned pages shown as pictures",
    unseen_one: "a scanned page not seen, since no vision model is set up",
    unseen_other: "{{count}} scanned pages not seen, since no vision model is set up",
  },
  tray: "Attachments",
  upload: "Upload",
  uploading: "Uploading {{name}}",
  version: "Version {{version}}",
  versions: "Versions of {{name}}",
};

declare module "../namespace" {
  interface Namespaces {
    files: typeof en;
  }
}

export const fileWords = namespace("files", en);
