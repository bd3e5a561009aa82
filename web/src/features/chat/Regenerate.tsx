import { useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useTranslation } from "react-i18next";
import { agentsQuery, modelsQuery } from "@/api/queries";
import { IconButton } from "@/ui/Button";
import { Menu, MenuItem, menuItemClasses } from "@/ui/Menu";
import { toastError } from "@/ui/Toasts";
import { allowedModels } from "../agents/models";
import { ModelSummary } from "../composer/ModelPicker";
import type { MarkedProps } from "./MessageMarks";

/** Answers again, as a new version. Where there is a choice of models, it offers it. */
export function Regenerate({ message, actions, className }: MarkedProps) {
  const { t } = useTranslation();
  // Every answer asks, and scrolling one into view is no reason to fetch.
  const all = useQuery({ ...modelsQuery, refetchOnMount: false }).data ?? [];
  const agent = useQuery({ ...agentsQuery, refetchOnMount: false }).data?.find(
    ({ id }) => id === actions.agentId,
  );
  const models = allowedModels(all, agent);
  const regenerate = (model?: string) => actions.regenerate(message.id, model).catch(toastError);
  const button = { icon: RefreshCw, label: t("conversation.regenerate"), className };

  if (models.length < 2 || agent?.scripted) return <IconButton {...button} onClick={() => regenerate()} />;
  return (
    <Menu trigger={<IconButton {...button} />}>
      <MenuItem icon={RefreshCw} onSelect={() => regenerate()}>
        {t("common.tryAgain")}
      </MenuItem>
      <DropdownMenu.Label className="mt-1 border-t px-2.5 pt-2 pb-1 text-muted text-xs">
        {t("conversation.regenerateWith")}
      </DropdownMenu.Label>
      {models.map((model) => (
        <DropdownMenu.Item key={model.ref} className={menuItemClasses} onSelect={() => regenerate(model.ref)}>
          <ModelSummary model={model} />
        </DropdownMenu.Item>
      ))}
    </Menu>
  );
}
