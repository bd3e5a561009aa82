import { useTranslation } from "react-i18next";
import { control } from "@/i18n/en/control";
import { onDemand } from "@/lib/onDemand";
import { ErrorBoundary } from "@/ui/ErrorBoundary";
import { Note } from "@/ui/Note";
import { Skeleton } from "@/ui/Skeleton";
import type { SurfaceProps } from "./Surface";

const Surface = onDemand(
  () => import("./Surface"),
  () => <Skeleton />,
);

/** Draws an A2UI surface. The renderer is large, and what it is given may be anything. */
export function SurfaceView(props: SurfaceProps) {
  const { t } = useTranslation(control);
  return (
    <ErrorBoundary fallback={<Note>{t("surface.broken")}</Note>}>
      <Surface {...props} />
    </ErrorBoundary>
  );
}
