import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { newId } from "@/lib/id";
import { isComposing } from "@/lib/keys";
import { Button, IconButton } from "@/ui/Button";
import { ErrorNote } from "@/ui/Note";
import { loadDraft, storeDraft } from "../composer/draft";
import { MessageField, messageBoxClasses } from "../composer/MessageField";

interface MessageEditorProps {
  draftKey: string;
  original: string;
  attached: { id: string; name: string }[];
  send: (text: string, files: string[], clientId: string) => Promise<void>;
  onClose: () => void;
}

/** Edits a message that was sent, and sends it again as a new version. */
export function MessageEditor({ draftKey, original, attached, send, onClose }: MessageEditorProps) {
  const { t } = useTranslation();
  const [stored] = useState(() => loadDraft(draftKey).text);
  // The same text keeps its id, so that sending it again after a failure never doubles it.
  const [{ text, files, clientId }, setEdit] = useState(() => ({
    text: stored || original,
    files: attached,
    clientId: newId(),
  }));
  const remove = (id: string) =>
    setEdit({ text, files: files.filter((file) => file.id !== id), clientId: newId() });
  const change = (changed: string) => {
    setEdit({ text: changed, files, clientId: newId() });
    storeDraft(draftKey, { text: changed });
  };
  const close = () => {
    storeDraft(draftKey, { text: "" });
    onClose();
  };
  const resend = useMutation({
    mutationFn: () =>
      send(
        text,
        files.map(({ id }) => id),
        clientId,
      ),
    onSuccess: close,
  });
  const submit = () => text.trim() && !resend.isPending && resend.mutate();
  const onKeyDown = (event: KeyboardEvent) => event.key === "Escape" && !isComposing(event) && close();

  return (
    <div className="space-y-2 pb-3">
      <div className={messageBoxClasses}>
        <div className="flex flex-wrap gap-1.5 px-3 pt-3 empty:hidden">
          {files.map(({ id, name }) => (
            <span key={id} className="flex min-w-0 items-center rounded-lg border border-line pl-2.5 text-sm">
              <span className="truncate">{name}</span>
              <IconButton
                icon={X}
                label={t("conversation.removeFile", { name })}
                onClick={() => remove(id)}
              />
            </span>
          ))}
        </div>
        <MessageField
          aria-label={t("conversation.edit")}
          takeFocus={!stored}
          value={text}
          onChange={(event) => change(event.target.value)}
          onKeyDown={onKeyDown}
          onSend={submit}
        />
        <div className="flex items-center gap-2 p-2 pl-4">
          <p className="mr-auto text-muted text-xs">{t("conversation.editHelp")}</p>
          <Button small variant="ghost" onClick={close}>
            {t("common.cancel")}
          </Button>
          <Button small variant="primary" disabled={!text.trim()} busy={resend.isPending} onClick={submit}>
            {t("conversation.resend")}
          </Button>
        </div>
      </div>
      <ErrorNote error={resend.error} />
    </div>
  );
}
