import { PanelLeft } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import { useTitle } from "@/lib/useTitle";
import { IconButton } from "@/ui/Button";

export const OpenSidebarContext = createContext(() => {});

interface PageProps {
  title?: string;
  /** Leaves the title out of the bar, for a page that shows it larger below. */
  quiet?: boolean;
  /** What goes in the bar before the title. */
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A page of the workspace: a slim bar, and the rest of the height for its content. */
export function Page({ title, quiet, lead, actions, children }: PageProps) {
  const { t } = useTranslation();
  const openSidebar = use(OpenSidebarContext);
  useTitle(title);
  return (
    <>
      <header className="flex h-13 shrink-0 items-center gap-2 px-3 md:pl-5">
        <IconButton
          icon={PanelLeft}
          label={t("shell.openSidebar")}
          onClick={openSidebar}
          className="md:not-in-data-collapsed:hidden"
        />
        {lead}
        {title && <h1 className={quiet ? "sr-only" : "truncate font-medium"}>{title}</h1>}
        <div className="ml-auto flex items-center gap-1">{actions}</div>
      </header>
      {children}
    </>
  );
}

interface DocumentPageProps {
  title: string;
  lead?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

/** A page that scrolls as one column under a large title. */
export function DocumentPage({ title, lead, action, children }: DocumentPageProps) {
  return (
    <Page title={title} lead={lead} quiet>
      <div className="relative min-h-0 flex-1 scroller">
        <div className="column space-y-6 pt-1 pb-16 md:pt-6">
          <div className="flex h-9 items-center justify-between gap-4">
            <p aria-hidden className="truncate font-semibold text-2xl tracking-tight">
              {title}
            </p>
            {action}
          </div>
          {children}
        </div>
      </div>
    </Page>
  );
}
