import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useLocation } from "wouter";
import { useStored } from "@/lib/useStored";
import { Modal } from "@/ui/Dialog";
import { ErrorBoundary } from "@/ui/ErrorBoundary";
import { PanelSlotContext } from "@/ui/panelSlot";
import { ListDialogs } from "../conversations/dialogs";
import { OpenSidebarContext } from "./Page";
// Not on demand: what is typed right after Ctrl+K would go to the composer meanwhile.
import { Palette } from "./Palette";
import { Reconnecting } from "./Reconnecting";
import { Routes } from "./Routes";
import { Sidebar } from "./Sidebar";
import { useLiveUpdates } from "./useLiveUpdates";
import { useSearchShortcut } from "./useSearchShortcut";

/** The workspace: the sidebar, which is a sheet on phones, beside the current page. */
export function Shell() {
  const { t } = useTranslation();
  const [path] = useLocation();
  const [layer, setLayer] = useState<"sidebar" | "search">();
  const close = () => setLayer(undefined);
  const search = () => setLayer("search");
  const [collapsed, setCollapsed] = useStored("collapsed");
  const open = () => (matchMedia("(width < 48rem)").matches ? setLayer("sidebar") : setCollapsed(""));
  const [panelSlot, setPanelSlot] = useState<HTMLElement | null>(null);
  useLiveUpdates();
  useSearchShortcut(search);

  return (
    <div data-collapsed={collapsed || undefined} className="flex h-dvh overflow-hidden">
      {!collapsed && (
        <div className="hidden w-sidebar shrink-0 border-r md:block">
          <Sidebar onSearch={search} onHide={() => setCollapsed("yes")} />
        </div>
      )}
      <main className="relative flex min-w-0 flex-1 flex-col">
        <Reconnecting />
        <OpenSidebarContext value={open}>
          <PanelSlotContext value={panelSlot}>
            <ErrorBoundary resetKey={path}>
              <Routes />
            </ErrorBoundary>
          </PanelSlotContext>
        </OpenSidebarContext>
      </main>
      <div ref={setPanelSlot} className="shrink-0" />
      {layer === "sidebar" && (
        <Modal title={t("shell.sidebar")} onClose={close} className="inset-y-0 left-0 w-[min(19rem,85vw)]">
          <Sidebar onSearch={search} onLeave={close} onHide={close} />
        </Modal>
      )}
      {layer === "search" && <Palette onClose={close} />}
      <ListDialogs />
    </div>
  );
}
