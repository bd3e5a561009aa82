import type { components } from "./schema";

type Schemas = components["schemas"];

export type Agent = Schemas["Agent"];
export type Call = Schemas["Call"];
export type ChatSettings = Schemas["Settings"];
export type Connection = Schemas["Connection"];
export type Conversation = Schemas["Conversation"];
export type Credential = Schemas["Credential"];
export type Edit = Schemas["Edit"];
export type Feedback = Schemas["Feedback"];
export type Folder = Schemas["Folder"];
export type Hit = Schemas["Hit"];
export type LiveEvent = Schemas["Event"];
export type Marks = Schemas["Marks"];
export type Message = Schemas["Message"];
export type MessageFile = NonNullable<Part["file"]>;
export type Meter = Schemas["Meter"];
export type Model = Schemas["Model"];
export type ModelChoice = Schemas["ModelChoice"];
export type Notice = Schemas["Notice"];
export type Part = Schemas["Part"];
export type Pause = Schemas["Pause"];
export type Preset = Schemas["Preset"];
export type Prompt = Schemas["Prompt"];
export type Provider = Schemas["Provider"];
export type Share = Schemas["Share"];
export type SharedMessage = Schemas["SharedMessage"];
export type SharedPage = Schemas["SharedPage"];
export type Todo = Schemas["Todo"];
export type Toolkit = Schemas["Toolkit"];
export type ToolInfo = Schemas["ToolInfo"];
export type User = Schemas["User"];
export type View = Schemas["View"];

export type CallPart = Part & { call: Call };
