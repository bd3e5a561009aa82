import { namespace } from "../namespace";

const en = {
  images: "Images",
  mark: "Source {{number}}: {{name}}",
  more: "More documents +{{count}}",
  next: "Next page",
  noPicture: "Not available",
  none: "No sources here",
  noneText: "The answer that they belong to is not shown any more.",
  openDocument: "Open document",
  openPage: "Open page",
  page: "{{page}} of {{pages}}",
  previous: "Previous page",
  show: "Show",
  sources: "Sources",
  view: "View sources",
};

declare module "../namespace" {
  interface Namespaces {
    sources: typeof en;
  }
}

export const sourceWords = namespace("sources", en);
