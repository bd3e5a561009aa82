import { namespace } from "../namespace";

const en = {
  embedding: {
    help: "Lets collections be searched by meaning. Changing it indexes every collection again.",
    label: "Embedding model",
    missing: "No provider has an embedding model ticked, so collections are searched by keyword.",
  },
  fromConfig: "Set in the config file.",
  image: {
    help: "Generates pictures for agents that have the Images toolkit.",
    label: "Image model",
    missing: "No provider has an image model ticked, so agents cannot generate pictures.",
  },
  none: "None",
  text: "Each does one job for the whole server.",
  title: "Pictures and embeddings",
  vision: {
    help: "Describes pictures and scanned pages for models that cannot see.",
    label: "Vision model",
    missing: "No model has vision, so pictures and scanned pages cannot be read.",
  },
};

declare module "../namespace" {
  interface Namespaces {
    modelJobs: typeof en;
  }
}

export const modelJobs = namespace("modelJobs", en);
