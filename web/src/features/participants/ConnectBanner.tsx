import { useTranslation } from "react-i18next";
import { castWords } from "@/i18n/en/participants";
import { Note } from "@/ui/Note";
import type { ComposerState } from "../composer/useComposer";
import { ConnectButton } from "../integrations/ConnectButton";
import { useAbilities } from "./useAbilities";

/** Says which of a chat's toolkits need the user's own sign-in. The chat works without it. */
export default function ConnectBanner({ composer }: { composer: ComposerState }) {
  const { t } = useTranslation(castWords);
  return useAbilities(composer)
    .data?.toolkits.filter(({ on, unconnected }) => on && unconnected)
    .map(({ id, name }) => (
      <Note key={id} role="status" action={<ConnectButton toolkitId={id} />}>
        {t("unconnected", { name })}
      </Note>
    ));
}
