import { namespace } from "../namespace";

const en = {
  files: "Files",
  knowledge: "Knowledge",
  agentHelp:
    "It searches these collections and cites them. Each user needs their own access: the agent does not pass yours on.",
  agentNone: "There are no collections yet. Make one in the Library.",
  collection: {
    deleteText: "Its documents and their index are deleted for good. Answers that quote them stay.",
    description: "Description",
    descriptionHelp: "What is in it. Agents read this to know when to search.",
    documents_one: "{{count, number}} document",
    documents_other: "{{count, number}} documents",
    empty: "No collections yet",
    emptyText: "A collection holds files and web pages that agents search and cite.",
    gone: "This collection is not available",
    goneText: "It was deleted, or you have no access to it.",
    new: "New collection",
    settings: "Collection settings",
    shareHelp: "Every user can search and read all of it.",
    use: "An agent searches them once you tick this collection in its editor.",
  },
  index: {
    building: "Building the index for search by meaning: {{done, number}} of {{all, number}} passages",
    failed_one: "{{count, number}} document could not be read.",
    failed_other: "{{count, number}} documents could not be read.",
    hybrid: "Searched by keywords and by meaning",
    indexing: "Indexing",
    keywords: "Searched by keywords",
    passages_one: "{{count, number}} passage",
    passages_other: "{{count, number}} passages",
    reading: "Reading documents: {{done, number}} of {{all, number}}",
    stillWorks: "Search by keywords still works.",
  },
  document: {
    changed: "The document has changed since it was cited, so the passage cannot be marked.",
    cited: "The cited passage",
    deleteText: "The file and its passages are deleted for good. Answers that quote it stay.",
    download: "Download",
    drop: "Drop files to add them to this collection.",
    earlier: "Show earlier text",
    empty: "Nothing is in it yet",
    emptyText: "Upload files or a ZIP of up to 2,000 files and 500 MB unpacked, or add a site.",
    emptyShared: "Its editors have added no documents.",
    failed: "Failed",
    gone: "This document is not available",
    goneText: "It was deleted, or you have no access to its collection. Ask the collection's owner.",
    label: "Documents",
    noProblems: "No document has a problem.",
    original: "Open the original page",
    queued: "Waiting",
    queuedText: "This document is still being read.",
    troubled: "Only those with a problem",
    upload: "Upload files",
  },
  search: {
    label: "Search this collection",
    none: "No passage matches",
    noneText: "Try other words. Agents get the same results.",
    results: "Passages",
  },
  site: {
    add: "Add a site",
    addressHelp: "A page, for the pages under it, or a sitemap. Parley follows the site's robots.txt.",
    crawled: "read {{date}}",
    crawling: "Crawling",
    deleteText: "Its pages are removed from the collection.",
    depth: "Depth",
    depthHelp: "How many links away, from 0 to 10.",
    edit: "Site settings",
    every: "Refresh",
    hours_one: "Every hour",
    hours_other: "Every {{count}} hours",
    label: "Sites",
    maxPages: "Page limit",
    maxPagesHelp: "Up to 2,000.",
    pages_one: "{{count, number}} page",
    pages_other: "{{count, number}} pages",
    refresh: "Refresh {{name}}",
    schedule: { h0: "Only on request", h24: "Every day", h168: "Every week", h720: "Every 30 days" },
  },
};

declare module "../namespace" {
  interface Namespaces {
    knowledge: typeof en;
  }
}

export const knowledgeWords = namespace("knowledge", en);
