import type { ComponentProps } from "react";
import { useTranslation } from "react-i18next";
import { LinkButton } from "@/ui/Button";
import { Empty } from "@/ui/Empty";
import { Page } from "./Page";

/** The page for an address that leads nowhere, with the way back. */
export function DeadEnd(props: Omit<ComponentProps<typeof Empty>, "children">) {
  const { t } = useTranslation();
  return (
    <Page title={props.title} quiet>
      <Empty {...props}>
        <LinkButton to="/" variant="primary">
          {t("shell.backToAgents")}
        </LinkButton>
      </Empty>
    </Page>
  );
}
