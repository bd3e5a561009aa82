import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, byId, unwrap } from "@/api/client";
import { Button } from "@/ui/Button";
import { toastError } from "@/ui/Toasts";
import { rememberPage } from "./way";

interface ConnectButtonProps {
  toolkitId: string;
  /** Makes it the main button of a card. */
  primary?: boolean;
}

/** Sends the user to sign in to a toolkit's service. They come back to this page. */
export function ConnectButton({ toolkitId, primary }: ConnectButtonProps) {
  const { t } = useTranslation();
  const begin = useMutation({
    mutationFn: () => unwrap(api.POST("/api/integrations/{id}/connect", byId(toolkitId))),
    onSuccess: ({ url }) => {
      rememberPage();
      location.assign(url);
    },
    onError: toastError,
  });
  return (
    <Button
      small={!primary}
      variant={primary ? "primary" : "secondary"}
      busy={begin.isPending}
      onClick={() => begin.mutate()}
    >
      {t("toolkits.connectNow")}
    </Button>
  );
}
