import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { BookOpen, Bot, Cpu, type LucideIcon, Plug, Wrench } from "lucide-react";
import { useTranslation } from "react-i18next";
import { api, itemsOf } from "@/api/client";
import { agentsQuery, toolkitsQuery } from "@/api/queries";
import type { ChatToolkit } from "@/api/types";
import { castWords } from "@/i18n/en/participants";
import { useThrottled } from "@/lib/useThrottled";
import { iconOf } from "@/parts/file/FileLabel";
import { castOf } from "../participants/cast";
import { useAbilities } from "../participants/useAbilities";
import { matching, type Trigger, toolkitNamed, usable } from "./picks";
import type { ComposerState } from "./useComposer";

const MOST = 50;

export interface Suggestion {
  id: string;
  name: string;
  description: string;
  kind: string;
  icon: LucideIcon;
  /** What takes the place of the word that was typed. */
  text: string;
  act?: () => void;
}

/** Gives what #, / or @ may stand for. */
export function useSuggestions(
  composer: ComposerState,
  trigger: Trigger | undefined,
  onModel: () => void,
): Suggestion[] {
  const { t } = useTranslation(castWords);
  const hash = { enabled: trigger?.sign === "#" };
  const agents = useQuery({ ...agentsQuery, ...hash }).data ?? [];
  const toolkits = useQuery({ ...toolkitsQuery, ...hash }).data ?? [];
  const abilities = useAbilities(composer, trigger?.sign === "/").data;
  const q = useThrottled(trigger?.query ?? "", 100);
  const files = useQuery({
    queryKey: ["files", "matches", q],
    queryFn: ({ signal }) => itemsOf(api.GET("/api/files", { params: { query: { q } }, signal })),
    placeholderData: keepPreviousData,
    enabled: trigger?.sign === "@",
    staleTime: 0,
  }).data;
  if (!trigger) return [];
  if (trigger.sign === "@") {
    // Those of the last answer that still fit, so that Enter never picks one that has been typed past.
    return matching(files ?? [], trigger.query).map((file) => ({
      id: file.id,
      name: file.name,
      description: file.bucket,
      kind: t("kinds.file"),
      icon: iconOf(file.name),
      text: "",
      act: () => composer.attach(file, false),
    }));
  }

  const of = (
    kind: "agent" | "toolkit" | "model" | "skill" | "tool",
    id: string,
    name: string,
    description = "",
  ) => {
    const icon = { agent: Bot, toolkit: Plug, model: Cpu, skill: BookOpen, tool: Wrench }[kind];
    return { id: `${kind}:${id}`, name, description, kind: t(`kinds.${kind}`), icon, text: "" };
  };
  if (trigger.sign === "#") {
    const cast = castOf(composer);
    const all: Suggestion[] = [
      ...agents
        .filter(({ id }) => id !== composer.agentId)
        .map(({ id, name, description }) => ({
          ...of("agent", id, name, description),
          act: () => cast.switchTo(id),
        })),
      ...toolkits.map(({ id, name }) => ({
        ...of("toolkit", id, name),
        act: () => cast.setToolkit(id, true),
      })),
      ...(composer.models ?? []).map(({ ref, name, provider }) => ({
        ...of("model", ref, name, provider),
        act: () => {
          composer.update({ model: ref });
          onModel();
        },
      })),
    ];
    return matching(all, trigger.query).slice(0, MOST);
  }

  if (!abilities) return [];
  const toolsOf = ({ handle, name, tools }: ChatToolkit) =>
    tools.map((tool) => ({
      ...of("tool", `${handle}/${tool.name}`, tool.name, tool.description),
      kind: name,
      text: `/${handle}/${tool.name} `,
    }));
  const [first = "", second] = trigger.query.split(/\/(.*)/);
  if (second !== undefined) {
    const kit = toolkitNamed(abilities, first);
    if (!kit) return [];
    const whole = { ...of("toolkit", kit.id, t("picks.any", { name: kit.name })), text: `/${kit.handle} ` };
    return [...matching(toolsOf(kit), second), ...(second ? [] : [whole])];
  }
  const kits = abilities.toolkits.filter(usable);
  const all = [
    ...abilities.skills.map(({ id, name, description }) => ({
      ...of("skill", id, name, description),
      text: `/${name} `,
    })),
    ...kits.map(({ id, name, handle, description, tools }) => ({
      ...of("toolkit", id, name, description ?? t("picks.tools", { count: tools.length })),
      text: `/${handle}/`,
    })),
    ...kits.flatMap(toolsOf),
  ];
  return matching(all, first).slice(0, MOST);
}
