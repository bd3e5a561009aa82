import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { refresh } from "@/api/queries";
import type { Toolkit } from "@/api/types";
import { connections } from "@/i18n/en/connections";
import { Dialog } from "@/ui/Dialog";
import { Loaded } from "@/ui/Loaded";
import { ErrorNote, Note } from "@/ui/Note";
import { ConnectButton } from "../integrations/ConnectButton";
import { ToolList } from "./ToolList";
import { useTools } from "./useTools";

/** Tests a saved toolkit, and lets its editors confirm which tools only read. */
export function ToolsDialog({ toolkit, onClose }: { toolkit: Toolkit; onClose: () => void }) {
  const { t } = useTranslation(connections);
  const { id, name, kind, personal, editable } = toolkit;
  const tools = useTools(id, true);
  // A tick shows at once, and goes again if it could not be saved.
  const [ticks, setTicks] = useState<Record<string, boolean | undefined>>({});
  const confirm = useMutation({
    scope: { id },
    mutationFn: (body: { tool: string; readOnly: boolean }) =>
      unwrap(api.PUT("/api/toolkits/{id}/read-only", { ...byId(id), body })),
    onSuccess: () => refresh({ queryKey: ["tools", id] }, { queryKey: ["abilities"] }),
    onError: (_, { tool }) => setTicks((old) => ({ ...old, [tool]: undefined })),
  });
  const tick = (tool: string, readOnly: boolean) => {
    setTicks((old) => ({ ...old, [tool]: readOnly }));
    confirm.mutate({ tool, readOnly });
  };
  return (
    <Dialog title={name} onClose={onClose}>
      <div className="space-y-3">
        <Loaded query={tools}>
          {(list) =>
            personal && list.length === 0 ? (
              <Note action={<ConnectButton toolkitId={id} />}>{t("kit.locked")}</Note>
            ) : (
              <ToolList
                kind={kind}
                tools={list.map((tool) => ({ ...tool, readOnly: ticks[tool.name] ?? tool.readOnly }))}
                onConfirm={editable && kind !== "sql" ? tick : undefined}
              />
            )
          }
        </Loaded>
        <ErrorNote error={confirm.error} />
      </div>
    </Dialog>
  );
}
