import { Download, FileCode, Upload } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { editor } from "@/i18n/en/editor";
import { Button } from "@/ui/Button";
import { TextArea } from "@/ui/Field";
import { FileButton } from "@/ui/FileButton";
import { FormDialog } from "@/ui/FormDialog";
import { Menu, MenuItem } from "@/ui/Menu";
import { toast, toastError } from "@/ui/Toasts";
import { type AgentDraft, refreshAgents } from "./useDraft";

interface YamlMenuProps {
  draft: AgentDraft;
  onImported: () => void;
}

export function YamlMenu({ draft, onImported }: YamlMenuProps) {
  const { t } = useTranslation(editor);
  const [yaml, setYaml] = useState<string>();

  const download = async (id: string) => {
    await draft.save();
    const file = await unwrap(api.GET("/api/agents/{id}/yaml", byId(id)));
    const href = URL.createObjectURL(new Blob([file.yaml], { type: "application/yaml" }));
    Object.assign(document.createElement("a"), { href, download: `${id}.yaml` }).click();
    URL.revokeObjectURL(href);
  };
  const bringIn = async () => {
    const { items, problems } = await unwrap(api.POST("/api/agents/read", { body: { yaml: yaml ?? "" } }));
    const [first, ...others] = items;
    for (const body of others)
      await unwrap(api.POST("/api/agents", { params: { query: { draft: true } }, body }));
    const before = draft.values;
    if (first) draft.replace(first);
    refreshAgents();
    onImported();
    const text = [
      t("yaml.imported"),
      ...(others.length ? [t("yaml.others", { count: others.length })] : []),
      ...problems,
    ];
    toast(text.join(" "), { label: t("common.undo"), run: () => draft.replace(before) });
  };

  const trigger = (
    <Button small variant="ghost" icon={FileCode} className="ml-auto">
      {t("yaml.title")}
    </Button>
  );
  return (
    <>
      <Menu align="end" trigger={trigger}>
        <MenuItem icon={Upload} onSelect={() => setYaml("")}>
          {t("yaml.import")}
        </MenuItem>
        <MenuItem
          icon={Download}
          disabled={!draft.agent}
          onSelect={() => download(draft.agent?.id ?? "").catch(toastError)}
        >
          {t("yaml.export")}
        </MenuItem>
      </Menu>
      {yaml !== undefined && (
        <FormDialog
          title={t("yaml.import")}
          verb={t("yaml.verb")}
          save={bringIn}
          onClose={() => setYaml(undefined)}
        >
          <TextArea
            name="yaml"
            label={t("yaml.title")}
            help={t("yaml.help")}
            required
            rows={12}
            spellCheck={false}
            style={{ fontFamily: "var(--font-mono)" }}
            value={yaml}
            onChange={({ target }) => setYaml(target.value)}
          />
          <FileButton
            small
            accept=".yaml,.yml,.txt"
            onFile={(file) => readText(file).then(setYaml, toastError)}
          >
            {t("yaml.choose")}
          </FileButton>
        </FormDialog>
      )}
    </>
  );
}

/** Unlike `file.text()`, a FileReader goes by the byte order mark. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
