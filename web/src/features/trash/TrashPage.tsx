import { Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { live } from "@/api/live";
import { formatDate } from "@/lib/format";
import { Button } from "@/ui/Button";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { Empty } from "@/ui/Empty";
import { RemoveButton } from "@/ui/RemoveButton";
import { Row, Rows } from "@/ui/Rows";
import { Skeleton } from "@/ui/Skeleton";
import { toastError } from "@/ui/Toasts";
import { restore } from "../conversations/actions";
import { More } from "../conversations/Entries";
import { refreshList, usePages } from "../conversations/list";
import { DocumentPage } from "../shell/Page";

export default function TrashPage() {
  const { t } = useTranslation();
  const pages = usePages({ section: "trash" });
  const chats = pages.data?.pages.flatMap((page) => page.items);
  const [emptying, setEmptying] = useState(false);

  // Another tab may delete or restore many at once, so it waits for a lull.
  const { refetch } = pages;
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const stop = live.onListed(() => {
      clearTimeout(timer);
      timer = setTimeout(refetch, 200);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [refetch]);

  const empty = Boolean(chats?.length) && (
    <Button onClick={() => setEmptying(true)}>{t("trash.empty")}</Button>
  );
  return (
    <DocumentPage title={t("trash.title")} action={empty}>
      {pages.isPending && <Skeleton />}
      {chats?.length === 0 && <Empty icon={Trash2} title={t("trash.none")} text={t("trash.text")} />}
      {Boolean(chats?.length) && (
        <>
          <p className="text-muted">{t("trash.text")}</p>
          <Rows>
            {chats?.map(({ id, title, purgeAt = 0 }) => (
              <Row key={id} title={title} detail={t("trash.purgedOn", { date: formatDate(purgeAt) })}>
                <Button
                  small
                  aria-label={t("trash.restoreNamed", { title })}
                  onClick={() => restore(id).catch(toastError)}
                >
                  {t("trash.restore")}
                </Button>
                <RemoveButton
                  verb={t("trash.discard")}
                  name={title}
                  consequence={t("trash.discardText")}
                  action={() => unwrap(api.DELETE("/api/trash/{id}", byId(id))).then(refreshList)}
                />
              </Row>
            ))}
          </Rows>
        </>
      )}
      <More pages={pages} />
      {emptying && (
        <ConfirmDialog
          title={t("trash.empty")}
          verb={t("trash.discard")}
          consequence={t("trash.emptyText")}
          action={() => unwrap(api.DELETE("/api/trash")).then(refreshList)}
          onClose={() => setEmptying(false)}
        />
      )}
    </DocumentPage>
  );
}
